import { memoize } from '../../base/memoize.ts';
import { listed } from '../../base/text/phrases.ts';
import type { View } from '../../cluster/view.ts';
import { judge, type Blocker } from '../../kubernetes/scheduler/index.ts';
import type { Node, Pod } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import { isBlocking } from '../../model/taints/matching.ts';
import { mayPass } from '../../model/taints/taint-index.ts';
import { isTransient } from '../../providers/catalogue/index.ts';
import { isLargeEnough, selectedGroups, selectedIn, type PermanentGroup } from './permanent-groups.ts';

/** Why no node would take a pod. */
export interface Obstacle {
  /** A clause that names no workload, so that those with one cause can share it. */
  readonly reason: string;
  readonly fix: string;
  readonly taint?: Taint;
}

const SEE_MORE = 'The Pending screen, or taintmap explain, shows every blocker and checked fixes.';

function unselected({ spec, pinnedTo }: Pod, nodeName: string | undefined): Obstacle {
  const labels = Object.entries(spec.fields.nodeSelector ?? {}).map(([key, value]) => `${key}=${value}`);
  const tests = [
    ...(nodeName === undefined ? [] : [`the name ${nodeName}`]),
    ...(labels.length > 0 ? [`the node selector ${labels.join(',')}`] : []),
    ...(spec.nodeTerms || pinnedTo ? ['the required node affinity'] : []),
  ];
  return {
    reason: `no node matches ${listed(tests)}`,
    fix: `Correct the selection, or add such a node. ${SEE_MORE}`,
  };
}

const textOf = memoize(formatTaint);

function untolerated(pod: Pod, groups: readonly PermanentGroup[]): Obstacle {
  const taints = new Map<string, Taint>();
  for (const group of groups)
    for (const taint of group.taints)
      if (isBlocking(pod.spec.tolerations, taint)) taints.set(textOf(taint), taint);
  return {
    reason: `every selected node has an untolerated taint (${listed([...taints.keys()].toSorted())})`,
    fix: `Tolerate the taint of the pool that is meant, or add a node without it. ${SEE_MORE}`,
    taint: taints.size === 1 ? [...taints.values()][0] : undefined,
  };
}

/** The scheduler's other rules, on nodes whose taints and labels suit the pod. Passing taints do not count. */
function isCrowdedOut(view: View, pod: Pod, nodes: readonly Node[]): boolean {
  const judgement = judge(view, pod);
  const passes = (node: Node, blocker: Blocker): boolean =>
    blocker.type === 'cordoned' || (blocker.type === 'taint' && isTransient(view, blocker.taint, node));
  if (judgement.rejections.length > 0) return false;
  return !nodes.some((node) => judgement.blockers(node).every((blocker) => passes(node, blocker)));
}

/** Judges by what lasts: labels, standing taints and the size of nodes. With `asItIs`, by the other pods too. */
export function obstacleTo(
  view: View,
  pod: Pod,
  nodeName: string | undefined,
  asItIs: boolean,
): Obstacle | undefined {
  const { tolerations } = pod.spec;
  const selected = selectedGroups(view, pod);
  // A pod with a nodeName skips the scheduler, and only NoExecute keeps it out.
  const keepsOut = (taint: Taint): boolean =>
    (nodeName === undefined || taint.effect === 'NoExecute') && isBlocking(tolerations, taint);
  const open: (readonly Node[])[] = [];
  for (const group of nodeName === undefined ? mayPass(selected, tolerations) : selected) {
    if (group.taints.some(keepsOut)) continue;
    const nodes = selectedIn(group, pod, nodeName);
    if (!asItIs && nodes.some((node) => isLargeEnough(node, pod))) return undefined;
    if (nodes.length > 0) open.push(nodes);
  }
  const roomy = open.flat().filter((node) => isLargeEnough(node, pod));
  if (roomy.length > 0) {
    if (nodeName !== undefined || !isCrowdedOut(view, pod, roomy)) return undefined;
    const reason =
      'every node whose taints and labels suit it is full, or is ruled out by ports, volumes, spread or pod affinity';
    return { reason, fix: `Add a node, or ask for less. ${SEE_MORE}` };
  }
  if (open.length > 0) {
    const reason =
      'its requests exceed the allocatable resources of every node whose taints and labels suit it';
    return { reason, fix: `Ask for less, or open a pool of larger nodes to it. ${SEE_MORE}` };
  }
  const isTied = (pod.pinnedTo ?? nodeName) !== undefined;
  const closed = isTied ? selected.filter((group) => selectedIn(group, pod, nodeName).length > 0) : selected;
  return closed.length > 0 ? untolerated(pod, closed) : unselected(pod, nodeName);
}
