import { memoize } from '../base/memoize.ts';
import { answer, type Question } from '../base/question.ts';
import type { View } from '../cluster/view.ts';
import type { Blocker, Judgement } from '../kubernetes/scheduler/index.ts';
import type { Node, Pod } from '../model/records.ts';
import type { Taint, Toleration } from '../model/taint.ts';
import { isBlocking } from '../model/taints/matching.ts';
import { categoryOf, isTransient } from '../providers/catalogue/index.ts';
import { nearMissFor } from './near-misses.ts';
import { selectedNodes } from './reach.ts';
import { survey, type BlockedGroup } from './survey.ts';

export interface RankedGroup extends BlockedGroup {
  /** How strongly the blockers say that these nodes are for other pods. The lowest are those it was meant for. */
  readonly distance: number;
}

/** A pod's own choice of nodes outweighs what it needs of them, and that outweighs whom they are kept for. */
const DISTANCE = { unselected: 10_000, unequipped: 100, controlPlane: 30, reserved: 20 };

function taintDistance(view: View, tolerations: readonly Toleration[], taint: Taint, node: Node): number {
  if (isTransient(view, taint, node) || nearMissFor(view, tolerations, taint)) return 0;
  return categoryOf(view, taint, node) === 'control-plane' ? DISTANCE.controlPlane : DISTANCE.reserved;
}

function distanceOf(view: View, pod: Pod, blocker: Blocker, node: Node): number {
  const { type } = blocker;
  if (type === 'taint') return taintDistance(view, pod.spec.tolerations, blocker.taint, node);
  if (type === 'node-name' || type === 'node-selector' || type === 'node-affinity')
    return DISTANCE.unselected;
  if (type === 'resource') return blocker.allocatable === 0 ? DISTANCE.unequipped : 0;
  if (type === 'devices')
    return blocker.why === 'none' || blocker.why === 'unselected' ? DISTANCE.unequipped : 0;
  return type === 'devices-elsewhere' || type === 'volume-affinity' || type === 'volume-zone'
    ? DISTANCE.unequipped
    : 0;
}

/** A slip in a toleration is the likeliest cause, and a node that is out of service the least hopeful. */
function effortOf(view: View, pod: Pod, blocker: Blocker, node: Node): number {
  if (blocker.type === 'cordoned') return 3;
  if (blocker.type !== 'taint') return 2;
  if (isTransient(view, blocker.taint, node)) return 5;
  return nearMissFor(view, pod.spec.tolerations, blocker.taint) ? 1 : 2;
}

/** The groups among these nodes, nearest first. */
export function* rankedGroups(judgement: Judgement, nodes: readonly Node[]): Question<RankedGroup[]> {
  const { view, pod } = judgement;
  const total = (group: BlockedGroup, weigh: typeof effortOf): number =>
    group.blockers.reduce((sum, [blocker]) => sum + weigh(view, pod, blocker, group.nodes[0]), 0);
  return (yield* survey(judgement, nodes))
    .map((group) => ({
      nodes: group.nodes,
      blockers: group.blockers,
      distance: total(group, distanceOf),
      effort: total(group, effortOf),
    }))
    .toSorted((a, b) => a.distance - b.distance || a.effort - b.effort || b.nodes.length - a.nodes.length);
}

/** The groups that the pod was meant for. */
function nearestOf(groups: readonly RankedGroup[]): readonly RankedGroup[] {
  return groups.filter(({ distance }) => distance === groups[0]?.distance);
}

type ByTolerations = (tolerations: readonly Toleration[]) => readonly Node[];

const unreservedAmong = (view: View): ((nodes: readonly Node[]) => ByTolerations) =>
  memoize((nodes: readonly Node[]) =>
    memoize((tolerations: readonly Toleration[]) =>
      nodes.filter((node) =>
        node.taints.every(
          (taint) => !isBlocking(tolerations, taint) || taintDistance(view, tolerations, taint, node) === 0,
        ),
      ),
    ),
  );

/** `nearestOf` all the nodes that the pod selects, mostly without a look at the others. */
export function nearestGroups(judgement: Judgement): readonly RankedGroup[] {
  const { view, pod } = judgement;
  const selected = selectedNodes(view, pod);
  const among = (nodes: readonly Node[]): RankedGroup[] => answer(rankedGroups(judgement, nodes));
  const likely = among(view.memo(unreservedAmong)(selected)(pod.spec.tolerations));
  return nearestOf(likely[0]?.distance === 0 ? likely : among(selected));
}
