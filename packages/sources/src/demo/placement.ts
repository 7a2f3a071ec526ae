import type { Node, Pod, View } from '@taintmap/core';
import { judge } from '@taintmap/core/scheduler';

export type Placement =
  | { readonly nodeName: string }
  | { readonly nodeName?: undefined; readonly reason: string; readonly message: string };

function cpuShare(view: View, node: Node): number {
  return (view.loadOn(node.name).requests.cpu ?? 0) / (node.allocatable?.cpu ?? 1);
}

/** What the scheduler would do: of the nodes that fit, the least busy, avoiding PreferNoSchedule taints. */
export function place(view: View, pod: Pod): Placement {
  if (pod.spec.fields.schedulingGates?.length)
    return { reason: 'SchedulingGated', message: 'Scheduling is blocked due to non-empty scheduling gates' };
  const judgement = judge(view, pod);
  const cost = (node: Node): number =>
    cpuShare(view, node) + (node.taints.some(({ effect }) => effect === 'PreferNoSchedule') ? 1 : 0);
  const best = view.nodes
    .map((node) => ({ node, cost: cost(node) }))
    .toSorted((a, b) => a.cost - b.cost)
    .find(({ node }) => judgement.fits(node));
  return best ? { nodeName: best.node.name } : { reason: 'Unschedulable', message: judgement.message ?? '' };
}
