import { memoize } from '../cluster/memoize.ts';
import type { Taint, Toleration } from '../model/taint.ts';
import { verdictOf, type Verdict } from '../taints/verdict.ts';
import { taintSetsOf, type ColumnGroups } from './columns.ts';

type Taints = readonly Taint[];

function file(index: Map<string, Taints[]>, key: string, taints: Taints): void {
  if (!index.get(key)?.push(taints)) index.set(key, [taints]);
}

/**
 * Tells every verdict that some tolerations get on these columns, without judging each set of taints. A set in
 * which they name nothing meets only their wildcards, so one such set speaks for all that have the same effects.
 */
export const verdictFinderFor = memoize(({ groups }: ColumnGroups) => {
  const sets = groups.flatMap(({ nodes }) => taintSetsOf(nodes).map(({ taints }) => taints));
  const byKey = new Map<string, Taints[]>();
  const byValue = new Map<string, Taints[]>();
  const byEffects = new Map<string, Taints[]>();
  for (const taints of sets) {
    for (const { key, value = '' } of taints) {
      file(byKey, key, taints);
      file(byValue, `${key}=${value}`, taints);
    }
    file(byEffects, JSON.stringify([...new Set(taints.map(({ effect }) => effect))].toSorted()), taints);
  }

  const namedBy = ({ key, operator, value = '' }: Toleration): readonly Taints[] => {
    if (!key) return operator === 'Exists' ? [] : sets;
    return (!operator || operator === 'Equal' ? byValue.get(`${key}=${value}`) : byKey.get(key)) ?? [];
  };

  return memoize((tolerations: readonly Toleration[]): ReadonlySet<Verdict> => {
    const named = new Set(tolerations.flatMap(namedBy));
    const others = [...byEffects.values()].map((alike) => alike.find((taints) => !named.has(taints)));
    const verdicts = new Set<Verdict>();
    for (const taints of [...named, ...others])
      if (taints) verdicts.add(verdictOf(tolerations, taints).verdict);
    return verdicts;
  });
});
