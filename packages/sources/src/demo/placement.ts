import { blockingTaints, selectsNode, type Node, type Pod, type View } from '@taintmap/core';

export type Placement =
  | { readonly nodeName: string }
  | { readonly nodeName?: undefined; readonly reason: string; readonly message: string };

function cpuShare(view: View, node: Node): number {
  const used = view.podsOn(node.name).reduce((sum, pod) => sum + (pod.spec.requests.cpu ?? 0), 0);
  return used / (node.allocatable?.cpu ?? 1);
}

/** What the scheduler would do: of the nodes that fit, the least busy, avoiding PreferNoSchedule taints. */
export function place(view: View, pod: Pod): Placement {
  if (pod.spec.fields.schedulingGates?.length)
    return { reason: 'SchedulingGated', message: 'Scheduling is blocked due to non-empty scheduling gates' };
  const hasRoom = (node: Node): boolean =>
    Object.entries(pod.spec.requests).every(
      ([name, amount]) =>
        view.podsOn(node.name).reduce((sum, other) => sum + (other.spec.requests[name] ?? 0), amount) <=
        (node.allocatable?.[name] ?? 0),
    );
  const feasible = view.nodes.filter(
    (node) =>
      selectsNode(pod, node) &&
      blockingTaints(pod.spec.tolerations, node.taints).length === 0 &&
      hasRoom(node),
  );
  const cost = (node: Node): number =>
    cpuShare(view, node) + (node.taints.some(({ effect }) => effect === 'PreferNoSchedule') ? 1 : 0);
  const [best] = feasible.map((node) => ({ node, cost: cost(node) })).toSorted((a, b) => a.cost - b.cost);
  return best
    ? { nodeName: best.node.name }
    : { reason: 'Unschedulable', message: `0/${view.nodes.length} nodes are available.` };
}
