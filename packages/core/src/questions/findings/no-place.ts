import type { View } from '../../cluster/view.ts';
import { judge, type Blocker } from '../../kubernetes/scheduler/index.ts';
import type { Node, Pod } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { isBlocking } from '../../model/taints/matching.ts';
import { mayPass } from '../../model/taints/taint-index.ts';
import { isTransient } from '../../providers/catalogue/index.ts';
import { isLargeEnough, selectedGroups, selectedIn } from './permanent-groups.ts';

/** The scheduler's other rules, on nodes whose taints and labels suit the pod. Transient taints do not count. */
function isCrowdedOut(view: View, pod: Pod, nodes: readonly Node[]): boolean {
  const judgement = judge(view, pod);
  const passes = (node: Node, blocker: Blocker): boolean =>
    blocker.type === 'cordoned' || (blocker.type === 'taint' && isTransient(view, blocker.taint, node));
  if (judgement.rejections.length > 0) return false;
  return !nodes.some((node) => judgement.blockers(node).every((blocker) => passes(node, blocker)));
}

/** Judges by what lasts: labels, standing taints and the size of nodes. With `asItIs`, by the other pods too. */
export function hasNoPlace(view: View, pod: Pod, nodeName: string | undefined, asItIs: boolean): boolean {
  const { tolerations } = pod.spec;
  const selected = selectedGroups(view, pod);
  // A pod with a nodeName skips the scheduler, and only NoExecute keeps it out.
  const keepsOut = (taint: Taint): boolean =>
    (nodeName === undefined || taint.effect === 'NoExecute') && isBlocking(tolerations, taint);
  const open: (readonly Node[])[] = [];
  for (const group of nodeName === undefined ? mayPass(selected, tolerations) : selected) {
    if (group.taints.some(keepsOut)) continue;
    const nodes = selectedIn(group, pod, nodeName);
    if (!asItIs && nodes.some((node) => isLargeEnough(node, pod))) return false;
    if (nodes.length > 0) open.push(nodes);
  }
  const roomy = open.flat().filter((node) => isLargeEnough(node, pod));
  return roomy.length === 0 || (nodeName === undefined && isCrowdedOut(view, pod, roomy));
}
