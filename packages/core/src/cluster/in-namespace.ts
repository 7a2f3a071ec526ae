import { groupsOf } from '../base/grouping.ts';
import { NONE } from '../base/intern.ts';
import { memoize } from '../base/memoize.ts';
import { compareRefs } from '../model/object.ts';
import type { Plain, PlainKind } from '../model/records.ts';
import type { View } from './view.ts';

const byNamespace = memoize((all: ReadonlyMap<string, Plain>): ReadonlyMap<string, readonly Plain[]> => {
  const groups = groupsOf([...all.values()].toSorted(compareRefs), ({ namespace }) => namespace);
  return new Map(groups.map((group) => [group[0].namespace, group]));
});

/** Sorted by name. The array stays the same object until an object of this kind changes. */
export function inNamespace<K extends PlainKind>(
  view: View,
  kind: K,
  namespace: string,
): readonly Plain<K>[] {
  return (byNamespace(view.all(kind)).get(namespace) ?? NONE) as readonly Plain<K>[];
}
