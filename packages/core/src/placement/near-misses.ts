import { memoize } from '../base/memoize.ts';
import { listed } from '../base/text/phrases.ts';
import type { View } from '../cluster/view.ts';
import { isAutomaticToleration } from '../kubernetes/admission/added-tolerations.ts';
import type { Node } from '../model/records.ts';
import type { Taint, Toleration } from '../model/taint.ts';
import { formatToleration } from '../model/taints/identity.ts';
import { tolerates } from '../model/taints/matching.ts';
import { nearestMiss, type Difference, type NearMiss } from '../model/taints/near-miss.ts';
import { TaintTable } from '../model/taints/taint-table.ts';

const taintsOnNodes = memoize(
  (nodes: readonly Node[]) => new TaintTable([...new Set(nodes.map(({ taints }) => taints))].flat()),
);

const usesIn = (view: View): ((toleration: Toleration) => boolean) =>
  memoize((toleration) => {
    const matches = (taint: Taint): boolean => tolerates(toleration, taint);
    return (
      taintsOnNodes(view.nodes).hasMatch(toleration) ||
      [...view.all('NodePool').values()].some(({ spec }) => spec?.template?.spec?.taints?.some(matches))
    );
  });

/** Whether some node or NodePool has a taint that this toleration matches. */
export function isInUse(view: View, toleration: Toleration): boolean {
  return view.memo(usesIn)(toleration);
}

const suspectsOf = (view: View): ((tolerations: readonly Toleration[]) => readonly Toleration[]) =>
  memoize((tolerations) =>
    tolerations.filter(
      (each) =>
        each.key !== undefined &&
        !isAutomaticToleration(each) &&
        (each.key.startsWith('node-role.kubernetes.io/') || !isInUse(view, each)),
    ),
  );

/** Without one, `nearMissFor` finds nothing for any taint. */
export function hasSuspect(view: View, tolerations: readonly Toleration[]): boolean {
  return view.memo(suspectsOf)(tolerations).length > 0;
}

export function isRename({ differences }: NearMiss): boolean {
  return differences.some(({ how }) => how === 'renamed');
}

/** A toleration that seems meant for this taint. One that serves another taint does not, unless it was renamed. */
export function nearMissFor(
  view: View,
  tolerations: readonly Toleration[],
  taint: Taint,
): NearMiss | undefined {
  const suspects = view.memo(suspectsOf)(tolerations);
  const miss = suspects.length > 0 ? nearestMiss(suspects, taint) : undefined;
  // With another value and another effect, only the key is shared, as it is among all of a cluster's pools.
  if (!miss || miss.differences.filter(({ how }) => how === 'different').length > 1) return undefined;
  return isRename(miss) || !isInUse(view, miss.toleration) ? miss : undefined;
}

function describeDifference({ field, how }: Difference, { operator, value }: Toleration): string {
  if (how === 'renamed') return 'has the old name of that key';
  if (how === 'letter-case') return `has its ${field} in another letter case`;
  if (how === 'typo') return `has a typo in its ${field}`;
  if (field !== 'value' || value !== undefined) return `has another ${field}`;
  return `has no value, so ${operator ? 'Equal' : 'its default operator Equal'} matches only an empty one`;
}

/** `the toleration pool=db:NoSchedule has another value`. */
export function nearMissClause({ toleration, differences }: NearMiss): string {
  const faults = differences.map((difference) => describeDifference(difference, toleration));
  return `the toleration ${formatToleration(toleration)} ${listed(faults)}`;
}
