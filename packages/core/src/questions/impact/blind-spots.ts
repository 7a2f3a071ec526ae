import { coverageGap } from '../../cluster/coverage.ts';
import type { View } from '../../cluster/view.ts';
import type { Kind } from '../../model/kinds.ts';
import type { Pod } from '../../model/records.ts';
import { claimNamesOf } from '../../model/volumes.ts';

/** What a preview of these deletions could not see. */
export function blindSpots(view: View, deleted: readonly Pod[]): string[] {
  const gap = (kind: Kind, consequence: string): string[] => {
    const reason = coverageGap(view.coverage(kind));
    return reason === undefined ? [] : [`${consequence}: ${reason.replace(/\.$/, '')}.`];
  };
  const lacksBudgets =
    !view.isComplete('PodDisruptionBudget') &&
    deleted.some(({ namespace }) => !view.isComplete('PodDisruptionBudget', namespace));
  const hasClaims =
    !view.isComplete('PersistentVolume') &&
    deleted.some((pod) => pod.volumes.length > 0 && claimNamesOf(pod).length > 0);
  return [
    ...gap('Pod', 'Not every pod can be seen, so more may be affected than are listed'),
    ...gap('Node', 'Not every node can be seen, so there may be room elsewhere'),
    ...(lacksBudgets ? gap('PodDisruptionBudget', 'Disruption budgets may be missing') : []),
    ...(hasClaims ? gap('PersistentVolume', 'Local volumes may have been missed') : []),
  ];
}
