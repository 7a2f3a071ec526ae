import { compareText } from '../../base/compare.ts';
import { memoize } from '../../base/memoize.ts';
import { listed } from '../../base/text/phrases.ts';
import type { Taint, Toleration } from '../../model/taint.ts';
import { formatTaint, formatToleration } from '../../model/taints/identity.ts';
import { matchingToleration } from '../../model/taints/matching.ts';
import { verdictOf } from '../../model/taints/verdict.ts';
import type { ColumnGroups } from './columns.ts';

/** What a list of tolerations wins on the lasting taints of the columns. */
export interface Likeness {
  /** Equal for lists that get the same verdicts. Empty for one that gets those of a pod with no toleration. */
  readonly key: string;
  /** Puts the rows that reach the same columns together, from left to right. */
  readonly order: string;
  /** What it tolerates, in words. */
  readonly tolerated: string;
}

/** Beyond this, as when every node has a taint of its own, only equal tolerations count as alike. */
const MOST_SETS = 256;

/** Without those for a node's conditions, which Kubernetes adds to every pod. */
export function ownTolerations(tolerations: readonly Toleration[]): Toleration[] {
  return tolerations.filter(({ key }) => !key?.startsWith('node.kubernetes.io/'));
}

function byText(tolerations: readonly Toleration[]): Likeness {
  const texts = ownTolerations(tolerations).map(formatToleration).toSorted(compareText);
  return { key: texts.join(), order: texts.join(), tolerated: listed(texts, 2) };
}

function byVerdicts(sets: readonly (readonly Taint[])[], tolerations: readonly Toleration[]): Likeness {
  const won = sets.flatMap((taints, position) => {
    const { verdict, seconds = '' } = verdictOf(tolerations, taints);
    if (verdict === verdictOf([], taints).verdict) return [];
    return { taints, position, text: `${taints.map(formatTaint).join()} ${verdict} ${seconds}` };
  });
  const isEvery = sets.length > 1 && sets.flat().every((taint) => matchingToleration(tolerations, taint));
  const names = won
    .flatMap(({ taints }) => taints.filter((taint) => matchingToleration(tolerations, taint)))
    .map(({ key, value }) => (value ? `${key}=${value}` : key));
  const positions = won.map(({ position }) => String(position).padStart(3, '0')).join();
  // Rows that reach most of the cluster, as agents do, would cut through the others' blocks.
  const isWide = won.length > 2 && won.length > sets.length / 2;
  return {
    key: won
      .map(({ text }) => text)
      .toSorted(compareText)
      .join(';'),
    order: isWide ? `wide ${String(won.length).padStart(3, '0')} ${positions}` : positions,
    tolerated: isEvery ? 'every taint' : listed([...new Set(names)], 2),
  };
}

export const likenessFinderFor = memoize(({ lastingSets }: ColumnGroups) => {
  const sets = lastingSets.filter((taints) => taints.length > 0);
  return memoize((tolerations: readonly Toleration[]) =>
    sets.length > MOST_SETS ? byText(tolerations) : byVerdicts(sets, tolerations),
  );
});
