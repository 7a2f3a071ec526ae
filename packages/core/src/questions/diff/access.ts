import { compareText } from '../../base/compare.ts';
import { memoize } from '../../base/memoize.ts';
import type { Question } from '../../base/question.ts';
import { sameValue } from '../../base/same-value.ts';
import { withTaints } from '../../cluster/projection/project-node.ts';
import type { View } from '../../cluster/view.ts';
import { findWorkload, workloadsOf } from '../../cluster/workloads.ts';
import { selectedAmong, toleratedAmong } from '../../kubernetes/scheduler/node-subsets.ts';
import { changedPod } from '../../model/layout.ts';
import { refOf, type ObjectRef } from '../../model/object.ts';
import { isController, type Node, type Pod } from '../../model/records.ts';
import type { Toleration } from '../../model/taint.ts';
import { passesTaints } from '../../model/taints/matching.ts';
import { judgeNodePool } from '../../providers/autoscalers/node-pools.ts';
import { isTransient } from '../../providers/catalogue/category.ts';
import type { Pool } from '../../providers/pools/pool.ts';
import { poolOf, poolsOf } from '../../providers/pools/pools.ts';
import type { Comparison } from './comparison.ts';
import { choosesAlike, samplesOf } from './samples.ts';

/** How the places that taints and labels allow a workload differ. A place is a pool, or a node that is in none. */
export interface AccessChange {
  readonly workload: ObjectRef;
  readonly isNew: boolean;
  readonly gains: readonly string[];
  readonly loses: readonly string[];
  /** Its next pod, where no place is left for that. */
  readonly placeless: Pod | undefined;
}

export interface Access {
  /** Sorted by namespace and name. A workload that is gone is left out. */
  readonly workloads: readonly AccessChange[];
  /** By `refKey`, of the workloads whose tolerations change. */
  readonly formerTolerations: ReadonlyMap<string, readonly Toleration[]>;
}

type Reach = (pod: Pod) => ReadonlySet<string>;

function placeOf(view: View, node: Node): string {
  return poolOf(view, node)?.name ?? node.name;
}

/** A cordon or a fault comes and goes, and takes no pool from anybody. */
function lasting(view: View, node: Node): Node {
  const taints = node.taints.filter((taint) => !isTransient(view, taint, node));
  return taints.length === node.taints.length ? node : withTaints(node, taints);
}

/** Whether the pool's next node would take the pod. Only a NodePool says which labels that node has. */
function wouldTake(view: View, pool: Pool, pod: Pod): boolean {
  const { tolerations, nodeTerms, fields } = pod.spec;
  if (!passesTaints(tolerations, pool.taints)) return false;
  const object = pool.type === 'karpenter' ? view.get('NodePool', pool.name) : undefined;
  if (!object) return pool.nodes.length === 0 && !nodeTerms && !fields.nodeSelector;
  return (
    judgeNodePool(view, changedPod(pod, { volumes: [] }), { ...object, status: undefined }).status !==
    'no-pool-matches'
  );
}

function reachIn(view: View, isWanted: (place: string) => boolean): Reach {
  const nodes = view.nodes.filter((node) => isWanted(placeOf(view, node))).map((node) => lasting(view, node));
  const pools = poolsOf(view).filter(({ name, declared }) => declared && isWanted(name));
  // Specs that choose nodes alike get the same array, and so share one answer.
  const known = memoize((_selected: readonly Node[]) => new Map<readonly Toleration[], Set<string>>());
  return (pod) => {
    const { tolerations } = pod.spec;
    const selected = selectedAmong(nodes, pod.spec);
    let places = known(selected).get(tolerations);
    if (places) return places;
    places = new Set(toleratedAmong(selected, tolerations).map((node) => placeOf(view, node)));
    for (const pool of pools) if (!places.has(pool.name) && wouldTake(view, pool, pod)) places.add(pool.name);
    known(selected).set(tolerations, places);
    return places;
  };
}

/** Only these can open or close to a workload that has not changed itself. */
function changedPlaces({ before, after, pools }: Comparison): Set<string> {
  const changed = new Set<string>();
  for (const [view, other] of [
    [before, after],
    [after, before],
  ] as const) {
    for (const node of view.nodes) {
      const [twin, place] = [other.node(node.name), placeOf(view, node)];
      const isSame =
        twin &&
        placeOf(other, twin) === place &&
        sameValue([node.taints, node.labels], [twin.taints, twin.labels]);
      if (!isSame) changed.add(place);
    }
  }
  for (const pair of pools) {
    const [was, is] = [before, after].map((view) => view.get('NodePool', pair.name)?.spec);
    if (!pair.before || !pair.after || pair.redefinition || !sameValue(was, is)) changed.add(pair.name);
  }
  return changed;
}

const NOWHERE: ReadonlySet<string> = new Set();

const without = memoize((these: ReadonlySet<string>) =>
  memoize((others: ReadonlySet<string>) =>
    [...these].filter((name) => !others.has(name)).toSorted(compareText),
  ),
);

/** Room is not asked. */
export function* accessOf(comparison: Comparison): Question<Access> {
  const { before, after, scenario } = comparison;
  const changed = changedPlaces(comparison);
  yield;
  const sides = (isWanted: (place: string) => boolean): readonly [Reach, Reach] => [
    reachIn(before, isWanted),
    reachIn(after, isWanted),
  ];
  const [everywhere, whereChanged] = [sides(() => true), sides((place) => changed.has(place))];
  const pods = scenario.apply?.flatMap(({ record }) => (isController(record) ? [] : [record])) ?? [];
  const withPods = pods.length > 0 ? after.with({ addPods: pods }) : after;
  const found: AccessChange[] = [];
  const formerTolerations = new Map<string, readonly Toleration[]>();
  for (const workload of workloadsOf(withPods)) {
    const former = findWorkload(before, workload);
    const [was, is] = samplesOf(before, former, withPods, workload);
    yield;
    if (!is || (former && !was)) continue;
    if (was && was.spec.tolerations !== is.spec.tolerations)
      formerTolerations.set(workload.key, was.spec.tolerations);
    const [reachBefore, reachAfter] = was && choosesAlike(was, is) ? whereChanged : everywhere;
    const [had, has] = [was ? reachBefore(was) : NOWHERE, reachAfter(is)];
    const [gains, loses] = [without(has)(had), without(had)(has)];
    // A DaemonSet wants no place of its own, and a running pod with no owner has no next pod.
    const needsPlace =
      workload.kind !== 'DaemonSet' && (workload.kind !== 'Pod' || is.nodeName === undefined);
    const mayBeOut = was
      ? loses.length > 0
      : after.nodes.length > 0 && before.isComplete('Pod', workload.namespace);
    const isOut = needsPlace && mayBeOut && everywhere[1](is).size === 0;
    if (isOut || gains.length + loses.length > 0)
      found.push({
        workload: refOf(workload),
        isNew: !former,
        gains,
        loses,
        placeless: isOut ? is : undefined,
      });
  }
  return { workloads: found, formerTolerations };
}
