import type { View } from '../cluster/view.ts';
import { topOwnerOf } from '../cluster/workloads.ts';
import { nameKey, refKey, type ObjectRef } from '../model/object.ts';
import type { Pod } from '../model/records.ts';
import { compareRefs } from '../text/compare.ts';

export type Group<T> = readonly [T, ...T[]];

/** Groups and their members keep the order in which they come. */
export function groupsOf<T>(items: Iterable<T>, keyOf: (item: T) => unknown): Group<T>[] {
  const groups = new Map<unknown, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

export interface WorkloadGroup<T> {
  readonly workload: ObjectRef;
  readonly items: readonly T[];
}

/** Sorted by namespace and name. */
export function byWorkload<T extends { readonly pod: Pod }>(
  view: View,
  items: Iterable<T>,
): WorkloadGroup<T>[] {
  // Owners are interned, so replicas share one lookup.
  const known = new Map<Pod['owner'], { readonly namespace: string; readonly key: string }>();
  const keyOf = ({ pod }: T): string => {
    const sibling = known.get(pod.owner);
    if (sibling?.namespace === pod.namespace) return sibling.key;
    const key = refKey(topOwnerOf(view, pod));
    if (pod.owner && pod.owner.kind !== 'Node') known.set(pod.owner, { namespace: pod.namespace, key });
    return key;
  };
  return groupsOf(items, keyOf)
    .map((group) => ({ workload: topOwnerOf(view, group[0].pod), items: group }))
    .toSorted((a, b) => compareRefs(a.workload, b.workload));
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
