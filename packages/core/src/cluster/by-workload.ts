import { compareRefs, refKey, type ObjectRef } from '../model/object.ts';
import type { Pod } from '../model/records.ts';
import type { View } from './view.ts';
import { topOwnerOf } from './workloads.ts';

export interface WorkloadGroup<T> {
  readonly workload: ObjectRef;
  readonly items: readonly T[];
}

/** Whether two pods have one direct owner, and so one workload. Owners are interned. */
function areSiblings(a: Pod, b: Pod): boolean {
  return (
    a.owner === b.owner && a.owner !== undefined && a.owner.kind !== 'Node' && a.namespace === b.namespace
  );
}

/** Sorted by namespace and name. */
export function byWorkload<T extends { readonly pod: Pod }>(
  view: View,
  items: Iterable<T>,
): WorkloadGroup<T>[] {
  const groups = new Map<string, { workload: ObjectRef; items: T[] }>();
  let last: { pod: Pod; items: T[] } | undefined;
  for (const item of items) {
    const { pod } = item;
    // Replicas tend to come one after another.
    if (!last || !areSiblings(last.pod, pod)) {
      const workload = topOwnerOf(view, pod);
      const group = groups.get(refKey(workload)) ?? { workload, items: [] };
      if (group.items.length === 0) groups.set(refKey(workload), group);
      last = { pod, items: group.items };
    }
    last.items.push(item);
  }
  return [...groups.values()].toSorted((a, b) => compareRefs(a.workload, b.workload));
}
