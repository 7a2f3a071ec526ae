import { firstOf, groupsOf, type FirstOf, type Group } from '../../base/grouping.ts';
import type { Question } from '../../base/question.ts';
import type { Load } from '../../cluster/node-load.ts';
import { isExtendedResource } from '../../model/quantity.ts';
import { roomOf, type NodeRoom, type PodFlow } from '../../questions/impact/room.ts';
import type { Simulation } from '../../simulation/simulate.ts';
import type { Flow, PoolRoom, Room } from '../schemas/room.ts';

const MOST_POOLS = 12;
const MOST_BARS = 32;
/** Beyond this many, flows are told from pool to pool. */
const MOST_FLOWS = 12;
const CHANGES = ['lost', 'drained', 'edited', 'pods', 'none'] as const;

function sumOf<T>(items: readonly T[], amountOf: (item: T) => number): number {
  return items.reduce((sum, item) => sum + amountOf(item), 0);
}

function shareOf(nodes: readonly NodeRoom[], resource: string, when: 'before' | 'after'): number {
  const usedIn = (load: Load): number => (resource === 'pods' ? load.pods : (load.requests[resource] ?? 0));
  const size = sumOf(nodes, ({ node }) => node.allocatable?.[resource] ?? 0);
  return size > 0 ? Math.round((100 * sumOf(nodes, (each) => usedIn(each[when]))) / size) : 0;
}

function changeOf({ change, podsIn, podsOut }: NodeRoom): (typeof CHANGES)[number] {
  return change ?? (podsIn + podsOut > 0 ? 'pods' : 'none');
}

/** The room on a node that is being emptied is of no use to anybody. */
function staysInUse({ change, podsIn, podsOut }: NodeRoom): boolean {
  return change === undefined || (change === 'edited' && podsIn >= podsOut);
}

function scarcest(nodes: readonly NodeRoom[], when: 'before' | 'after'): string {
  const sizes = new Set(nodes.map(({ node }) => node.allocatable));
  const extended = [...sizes].flatMap((each) => Object.keys(each ?? {})).filter(isExtendedResource);
  const shares = [...new Set([...extended, 'cpu', 'memory', 'pods'])].map((name) => ({
    name,
    share: shareOf(nodes, name, when),
  }));
  return shares.reduce((most, each) => (each.share > most.share ? each : most)).name;
}

function barsOf(nodes: readonly NodeRoom[], resource: string): PoolRoom['groups'][number]['bars'] {
  const sorted = nodes
    .map((each) => ({
      each,
      after: shareOf([each], resource, 'after'),
      before: shareOf([each], resource, 'before'),
    }))
    .toSorted((a, b) => b.after - a.after || b.before - a.before)
    .map(({ each }) => each);
  const perBar = Math.ceil(nodes.length / MOST_BARS);
  return Array.from({ length: Math.ceil(nodes.length / perBar) }, (_, at) => {
    const members = sorted.slice(at * perBar, (at + 1) * perBar);
    return {
      node: members[0]?.node.name ?? '',
      nodes: members.length,
      before: shareOf(members, resource, 'before'),
      after: shareOf(members, resource, 'after'),
      podsOut: sumOf(members, ({ podsOut }) => podsOut),
      podsIn: sumOf(members, ({ podsIn }) => podsIn),
    };
  });
}

function poolRoom(nodes: Group<NodeRoom>): PoolRoom {
  const staying = nodes.filter(staysInUse);
  const resource = staying.length > 0 ? scarcest(staying, 'after') : scarcest(nodes, 'before');
  return {
    pool: nodes[0].pool,
    resource,
    before: shareOf(nodes, resource, 'before'),
    after: staying.length > 0 ? shareOf(staying, resource, 'after') : undefined,
    groups: CHANGES.flatMap((change) => {
      const members = nodes.filter((each) => changeOf(each) === change);
      return members.length > 0 ? [{ change, nodes: members.length, bars: barsOf(members, resource) }] : [];
    }),
  };
}

function flowsOf(flows: readonly PodFlow[], nodes: readonly NodeRoom[]): FirstOf<Flow> {
  const pools = new Map(nodes.map(({ node, pool = '' }) => [node.name, pool]));
  const areaOf = (node: string | undefined): string | undefined =>
    node !== undefined && flows.length > MOST_FLOWS ? (pools.get(node) ?? '') : node;
  const placeOf = (group: Group<PodFlow>, end: 'from' | 'to'): Flow['to'] => {
    const [first, count] = [group[0][end], new Set(group.map((flow) => flow[end])).size];
    return first === undefined
      ? undefined
      : { name: count > 1 ? (areaOf(first) ?? '') : first, nodes: count };
  };
  const merged = groupsOf(flows, ({ from, to }) => JSON.stringify([areaOf(from), areaOf(to)]))
    .map((group) => ({
      from: placeOf(group, 'from'),
      to: placeOf(group, 'to'),
      pods: sumOf(group, ({ pods }) => pods),
    }))
    .toSorted((a, b) => Number(!b.to) - Number(!a.to) || b.pods - a.pods);
  return firstOf(merged, MOST_FLOWS, (flow) => flow);
}

/** Its size does not grow with the cluster's. Absent where no pod moves. */
export function* roomReportOf(simulation: Simulation): Question<Room | undefined> {
  const { nodes, flows } = yield* roomOf(simulation);
  if (flows.length === 0) return undefined;
  yield;
  const pools: PoolRoom[] = [];
  for (const members of groupsOf(nodes, ({ pool }) => pool)) {
    if (members.some((each) => changeOf(each) !== 'none')) pools.push(poolRoom(members));
    yield;
  }
  const isChosen = ({ groups }: PoolRoom): number =>
    Number(groups.some(({ change }) => change !== 'pods' && change !== 'none'));
  const fullness = ({ after }: PoolRoom): number => after ?? Number.MAX_VALUE;
  const ranked = pools.toSorted((a, b) => isChosen(b) - isChosen(a) || fullness(b) - fullness(a));
  return { pools: firstOf(ranked, MOST_POOLS, (pool) => pool), flows: flowsOf(flows, nodes) };
}
