import { isDeviceGap } from '../../kubernetes/scheduler/gap.ts';
import type { Impact } from './impact.ts';

/** The answer to "would the cluster come through it?". A failure in every run fails, whichever workload it hits. */
export function checkOf({ view, simulation, stranded }: Impact): 'pass' | 'fail' | 'unknown' {
  if (!simulation) return 'unknown';
  const { runs, failedRuns } = simulation;
  if (failedRuns === runs || stranded.length > 0) return 'fail';
  // Files without a budget may come from a cluster that has none, but a refused list says nothing.
  const lacksBudgets = view.settings.source === 'live' && !view.isComplete('PodDisruptionBudget');
  if (lacksBudgets && simulation.start.scenario.drain?.length) return 'unknown';
  if ([...simulation.outcome.notChecked].some(isDeviceGap)) return 'unknown';
  return failedRuns > 0 || !view.isComplete('Pod') ? 'unknown' : 'pass';
}
