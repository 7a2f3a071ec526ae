import type { Question } from '../../base/question.ts';
import type { Load } from '../../cluster/node-load.ts';
import type { Node } from '../../model/records.ts';
import { poolOf } from '../../providers/pools/pools.ts';
import type { Simulation } from '../../simulation/simulate.ts';

export interface NodeRoom {
  readonly node: Node;
  readonly pool: string | undefined;
  /** What the scenario itself does to it. */
  readonly change: 'lost' | 'drained' | 'edited' | undefined;
  readonly before: Load;
  readonly after: Load;
  readonly podsOut: number;
  readonly podsIn: number;
}

/** `to` is absent for replacements that have no node, and `from` for pods that were Pending or are new. */
export interface PodFlow {
  readonly from: string | undefined;
  readonly to: string | undefined;
  readonly pods: number;
}

/** Each node's requests before and after, sorted by name, and where the pods go in the run that is shown. */
export function* roomOf({ start, outcome }: Simulation): Question<{ nodes: NodeRoom[]; flows: PodFlow[] }> {
  const { before, scenario, changes } = start;
  const flows = new Map<string, PodFlow>();
  const [podsOut, podsIn] = [new Map<string | undefined, number>(), new Map<string | undefined, number>()];
  for (const { first, pod, was, state } of outcome.replicas.values()) {
    if (state === 'returns' || (was !== 'running' && state !== 'placed')) continue;
    const [from, to] = [first.nodeName, state === 'placed' ? pod.nodeName : undefined];
    podsOut.set(from, (podsOut.get(from) ?? 0) + 1);
    podsIn.set(to, (podsIn.get(to) ?? 0) + 1);
    const key = `${from} ${to}`;
    if (state !== 'gone') flows.set(key, { from, to, pods: (flows.get(key)?.pods ?? 0) + 1 });
  }
  yield;
  const changeOf = new Map<string, NodeRoom['change']>([
    ...changes.map(({ before: { name } }) => [name, 'edited'] as const),
    ...(scenario.drain ?? []).map((name) => [name, 'drained'] as const),
    ...(scenario.lose ?? []).map((name) => [name, 'lost'] as const),
  ]);
  const nodes = before.nodes.map((node) => ({
    node,
    pool: poolOf(before, node)?.name,
    change: changeOf.get(node.name),
    before: before.loadOn(node.name),
    after: outcome.view.loadOn(node.name),
    podsOut: podsOut.get(node.name) ?? 0,
    podsIn: podsIn.get(node.name) ?? 0,
  }));
  return { nodes, flows: [...flows.values()] };
}
