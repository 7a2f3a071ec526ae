import { coverageGap, NOT_GIVEN } from '../../cluster/coverage.ts';
import { isDeviceGap, type Gap } from '../../kubernetes/scheduler/gap.ts';
import { placementGapsOf } from './blind-spots.ts';
import type { Impact } from './impact.ts';

/** A volume or a device that a pod names may tie it to a node. */
function mayStrand(gap: Gap): boolean {
  return isDeviceGap(gap) || (gap.type === 'unread' && gap.claim !== undefined);
}

/** The answer to "would the cluster come through it?". A failure in every run fails, whichever workload it hits. */
export function checkOf({ view, simulation, stranded }: Impact): 'pass' | 'fail' | 'unknown' {
  if (!simulation) return 'unknown';
  const { runs, failedRuns } = simulation;
  if (failedRuns === runs || stranded.length > 0) return 'fail';
  // Files without a budget may come from a cluster that has none, but a refused list or a skipped file says nothing.
  const budgetGap = coverageGap(view.coverage('PodDisruptionBudget'));
  const lacksBudgets = budgetGap !== undefined && budgetGap !== NOT_GIVEN.reason;
  if (lacksBudgets && simulation.start.scenario.drain?.length) return 'unknown';
  if (placementGapsOf(simulation).some(mayStrand)) return 'unknown';
  return failedRuns > 0 || !view.isComplete('Pod') ? 'unknown' : 'pass';
}
