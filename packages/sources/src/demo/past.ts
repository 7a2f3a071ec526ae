import { evictionDelay, formatTaint, refKey, topOwnerOf, type Taint, type View } from '@taintmap/core';
import { poolOf } from '@taintmap/core/pools';
import {
  stateOf,
  type Actor,
  type Deletion,
  type NodeWrite,
  type TimelineRecord,
} from '@taintmap/core/timeline';
import type { Changing } from '../source.ts';
import { failedAt, nodeCreated } from './nodes.ts';
import { MINUTE, suffix, uidOf } from './object.ts';
import { ODD_NODES } from './pools.ts';

const MAINTENANCE: Taint = { key: 'maintenance', value: 'true', effect: 'NoExecute' };
const UNREACHABLE: Taint = { key: 'node.kubernetes.io/unreachable', effect: 'NoExecute' };
const MAINTAINED = [13, 14, 15, 16, 17, 18].map((number) => `general-${number}`);
const CONTROLLERS = 'kube-controller-manager';

/** The pods that a taint took from a node, modelled on those that now run on `model`. */
function deletionsOn(
  view: View,
  node: string,
  model: string,
  taint: Taint,
  [from, to]: readonly [number, number],
  actor: Actor,
): Deletion[] {
  return view.podsOn(model).flatMap((pod, index): Deletion | [] => {
    const delay = evictionDelay(pod.spec.tolerations, [taint]);
    const time = from + 300 + index * 90 + (delay.type === 'timed' ? delay.seconds * 1000 : 0);
    if (delay.type === 'never' || time > to || pod.owner?.kind !== 'ReplicaSet') return [];
    const name = `${pod.owner.name}-${suffix(node + pod.name, 5)}`;
    const { namespace } = pod;
    return {
      type: 'deletion',
      time,
      actor,
      cause: 'taint',
      namespace,
      name,
      uid: uidOf(name),
      node,
      workload: topOwnerOf(view, pod),
      taint: formatTaint(taint),
    };
  });
}

function recoveriesOf(
  deletions: readonly Deletion[],
  timeOf: (last: Deletion, index: number) => number,
): TimelineRecord[] {
  const last = new Map(
    deletions
      .toSorted((a, b) => a.time - b.time)
      .map((each) => [each.workload && refKey(each.workload), each]),
  );
  return [...last.values()].flatMap((each, index) =>
    each.workload
      ? { type: 'recovery', time: timeOf(each, index), actor: each.actor, workload: each.workload }
      : [],
  );
}

/** The hours that led to the demo as it is. In the last, a script taints six nodes where it should have drained them. */
export function demoPast(view: View): NonNullable<Changing['past']> {
  const ago = (minutes: number): number => view.now - Math.round(minutes * MINUTE);
  const writes: NodeWrite[] = [];
  const states = new Map<string, string>();
  const write = (
    time: number,
    node: string,
    actor: Actor,
    manager: string | undefined,
    state?: string,
    event?: NodeWrite['event'],
  ): void => {
    const found = view.node(node);
    const after = state ?? (found ? stateOf(found) : '');
    const pool = found ? poolOf(view, found)?.name : 'spot';
    const uid = found?.uid ?? uidOf(node);
    writes.push({
      type: 'write',
      time,
      actor,
      node,
      uid,
      pool,
      version: writes.length + 1,
      manager,
      before: states.get(node) ?? '',
      after,
      event,
    });
    states.set(node, after);
  };

  write(ago(190) - 200, ODD_NODES.cordoned, 'person', 'kubectl', 'cordon');
  write(ago(190), ODD_NODES.cordoned, 'routine', CONTROLLERS);
  write(
    nodeCreated(ODD_NODES.stuckStarting, view.now),
    ODD_NODES.stuckStarting,
    'routine',
    undefined,
    undefined,
    'joined',
  );
  states.set('spot-16', 'capacity=spot:NoSchedule');
  write(
    ago(53),
    'spot-16',
    'routine',
    'karpenter',
    'capacity=spot:NoSchedule,karpenter.sh/disrupted:NoSchedule',
  );
  write(ago(51), 'spot-16', 'routine', undefined, '', 'left');
  for (const [index, minutes] of [58, 52, 29, 24, 11].entries()) {
    const candidate = `DeletionCandidateOfClusterAutoscaler=${Math.floor(ago(minutes) / 1000)}:PreferNoSchedule`;
    write(ago(minutes), `general-${24 + (index % 2)}`, 'routine', 'cluster-autoscaler', candidate);
    write(ago(minutes - 4), `general-${24 + (index % 2)}`, 'routine', undefined);
  }
  for (const node of ODD_NODES.unneeded)
    write(Number(view.node(node)?.taints[0]?.value) * 1000, node, 'routine', 'cluster-autoscaler');

  const incident = [ago(44), ago(36.5)] as const;
  for (const [index, node] of MAINTAINED.entries()) {
    write(incident[0] + index * 40, node, 'person', 'kubectl-taint', formatTaint(MAINTENANCE));
    write(incident[1] + index * 40, node, 'person', undefined);
  }
  const evicted = MAINTAINED.flatMap((node) =>
    deletionsOn(view, node, node, MAINTENANCE, incident, 'person'),
  );

  write(ago(31), ODD_NODES.impaired, 'program', 'aws-cloud-controller-manager');
  const failed = failedAt(view.now);
  write(failed, ODD_NODES.failed, 'routine', CONTROLLERS);
  const lost = deletionsOn(view, ODD_NODES.failed, 'general-08', UNREACHABLE, [failed, view.now], 'routine');

  const waiting = view.pendingPods
    .filter(({ nodeName }) => nodeName === undefined)
    .map(({ created = 0 }) => created);
  const crowd: [time: number, pods: number][] = [
    [ago(240), 0],
    [ago(43.9), 64],
    [ago(43.2), 21],
    [ago(42), 27],
    [ago(41.5), 23],
    [ago(36.4), 0],
    [ago(15), 9],
    [ago(14.6), 0],
  ];
  const pending = [...new Set([...crowd.map(([time]) => time), ...waiting])].map((time): TimelineRecord => {
    const pods =
      (crowd.findLast(([since]) => since <= time)?.[1] ?? 0) +
      waiting.filter((since) => since <= time).length;
    return { type: 'pending', time, actor: 'routine', pods };
  });
  const recoveries = [
    ...recoveriesOf(
      evicted,
      ({ time }, index) => (index % 4 === 0 ? incident[1] : time) + 20_000 + index * 1000,
    ),
    ...recoveriesOf(lost, ({ time }, index) => time + 15_000 + index * 1000),
  ];
  return { since: ago(240), records: [...writes, ...evicted, ...lost, ...recoveries, ...pending] };
}
