import type { View } from '../../cluster/view.ts';
import type { Pod } from '../../model/records.ts';

/** By node: the other Pending pods that the scheduler treats as already there, when it judges this pod. */
export function nominatedAhead(view: View, pod: Pod): ReadonlyMap<string, readonly Pod[]> {
  const isAhead = (other: Pod): boolean =>
    other.spec.priority >= pod.spec.priority &&
    !other.spec.fields.schedulingGates &&
    (other.name !== pod.name || other.namespace !== pod.namespace);
  const ahead = new Map<string, readonly Pod[]>();
  for (const [nodeName, pods] of view.podIndexes.pending.entries()) {
    const others = nodeName === '' ? [] : pods.filter(isAhead);
    if (others.length > 0) ahead.set(nodeName, others);
  }
  return ahead;
}
