import { coverageGap } from '../../cluster/coverage.ts';
import type { View } from '../../cluster/view.ts';
import type { Gap } from '../../kubernetes/scheduler/gap.ts';
import type { Kind } from '../../model/kinds.ts';
import type { Pod } from '../../model/records.ts';
import { claimNamesOf } from '../../model/volumes.ts';
import type { Simulation } from '../../simulation/simulate.ts';

/** What the scheduler could not judge. It is of no account where the scenario moves no pod. */
export function placementGapsOf({ outcome, unblocked }: Simulation): Gap[] {
  const hasMoved =
    unblocked.length > 0 || [...outcome.replicas.values()].some(({ was }) => was !== 'pending');
  return hasMoved ? [...outcome.notChecked] : [];
}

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
