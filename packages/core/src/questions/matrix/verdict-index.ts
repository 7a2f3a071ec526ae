import { memoize } from '../../base/memoize.ts';
import type { Taint, Toleration } from '../../model/taint.ts';
import { verdictOf, type Verdict } from '../../model/taints/verdict.ts';
import { taintSetsOf, type ColumnGroups } from './columns.ts';

type Taints = readonly Taint[];

/** Sets of taints that differ only in their values. */
type Family = readonly Taints[];

function file<T>(index: Map<string, T[]>, key: string, item: T): void {
  if (!index.get(key)?.push(item)) index.set(key, [item]);
}

/**
 * Tells every verdict that some tolerations get on these columns, without judging each set of taints. Where they
 * name no value of a set, it speaks for its family. Where they name no key either, it meets only their
 * wildcards, and speaks for all that have the same effects.
 */
export const verdictFinderFor = memoize(({ groups }: ColumnGroups) => {
  const sets = groups.flatMap(({ nodes }) => taintSetsOf(nodes).map(({ taints }) => taints));
  const families = new Map<string, Taints[]>();
  const byValue = new Map<string, Taints[]>();
  for (const taints of sets) {
    file(families, JSON.stringify(taints.map(({ key, effect }) => [key, effect])), taints);
    for (const { key, value = '' } of taints) file(byValue, `${key}=${value}`, taints);
  }
  const byKey = new Map<string, Family[]>();
  const byEffects = new Map<string, Family[]>();
  for (const family of families.values()) {
    const [taints = []] = family;
    for (const { key } of taints) file(byKey, key, family);
    file(byEffects, JSON.stringify([...new Set(taints.map(({ effect }) => effect))].toSorted()), family);
  }

  const namedBy = ({ key, operator, value = '' }: Toleration): readonly Taints[] => {
    if (operator === 'Exists') return [];
    if (!key) return sets;
    return (
      (!operator || operator === 'Equal' ? byValue.get(`${key}=${value}`) : byKey.get(key)?.flat()) ?? []
    );
  };

  return memoize((tolerations: readonly Toleration[]): ReadonlySet<Verdict> => {
    const named = new Set(tolerations.flatMap(namedBy));
    const keyed = new Set(
      tolerations.flatMap(({ key = '', operator }) => (operator === 'Exists' ? (byKey.get(key) ?? []) : [])),
    );
    const speakerOf = (family: Family = []): Taints | undefined =>
      family.find((taints) => !named.has(taints));
    const others = [...byEffects.values()].map((alike) =>
      alike.find((family) => !keyed.has(family) && speakerOf(family)),
    );
    const verdicts = new Set<Verdict>();
    for (const taints of [...named, ...[...keyed, ...others].map((family) => speakerOf(family))])
      if (taints) verdicts.add(verdictOf(tolerations, taints).verdict);
    return verdicts;
  });
});
