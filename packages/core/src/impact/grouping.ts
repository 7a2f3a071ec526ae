import { memoize } from '../cluster/memoize.ts';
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

interface Top {
  readonly workload: ObjectRef;
  readonly key: string;
}

/** Owners are interned, so replicas share one lookup. It holds until a controller changes. */
const topOwners = memoize((_controllers: View['controllers']) => new WeakMap<object, Top>());

function topOf(view: View, pod: Pod): Top {
  const known = topOwners(view.controllers);
  const sibling = pod.owner && known.get(pod.owner);
  if (sibling?.workload.namespace === pod.namespace) return sibling;
  const workload = topOwnerOf(view, pod);
  const top = { workload, key: refKey(workload) };
  if (pod.owner && pod.owner.kind !== 'Node') known.set(pod.owner, top);
  return top;
}

/** Sorted by namespace and name. */
export function byWorkload<T extends { readonly pod: Pod }>(
  view: View,
  items: Iterable<T>,
): WorkloadGroup<T>[] {
  return groupsOf(items, ({ pod }) => topOf(view, pod).key)
    .map((group) => ({ workload: topOf(view, group[0].pod).workload, items: group }))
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
