import type { View } from '../cluster/view.ts';
import { topOwnerOf } from '../cluster/workloads.ts';
import { nameKey, refKey, type ObjectRef } from '../model/object.ts';
import type { Pod } from '../model/records.ts';
import { compareRefs } from '../text/compare.ts';

export type Group<T> = readonly [T, ...T[]];

/** Groups and their members keep the order in which they come. */
export function groupsOf<T>(items: Iterable<T>, keyOf: (item: T) => unknown): Group<T>[] {
  const groups = new Map<unknown, [T, ...T[]]>();
  let lastKey: unknown;
  let group: [T, ...T[]] | undefined;
  for (const item of items) {
    const key = keyOf(item);
    if (key !== lastKey) group = groups.get((lastKey = key));
    if (group) group.push(item);
    else groups.set(key, (group = [item]));
  }
  return [...groups.values()];
}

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

export function qualifiedName({ namespace, name }: ObjectRef): string {
  return nameKey(namespace, name);
}

export interface FirstOf<T> {
  readonly total: number;
  readonly items: readonly T[];
}

/** Only the items that are kept are described. */
export function firstOf<T, U>(all: readonly T[], limit: number, describe: (item: T) => U): FirstOf<U> {
  return { total: all.length, items: all.slice(0, limit).map(describe) };
}
