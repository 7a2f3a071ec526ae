import { shuffled, type Random } from '../base/random.ts';
import { groupsOf } from '../base/grouping.ts';
import type { Pod } from '../model/records.ts';

/** Beyond this many, replicas stay together, which the scheduler places far sooner. */
const MOST_MIXED = 300;

/**
 * The order in which new pods reach the scheduler in one run. Its queue sorts by priority, but it is mostly
 * quicker than the controllers that fill it, so any order happens. The first run has the queue's order, the second
 * the opposite, and the others are random.
 */
export function inArrivalOrder<T extends { readonly pod: Pod }>(
  arrivals: readonly T[],
  run: number,
  random: Random,
): T[] {
  if (run > 1 && run % 3 !== 0 && arrivals.length <= MOST_MIXED) return shuffled(arrivals, random);
  const workloads = groupsOf(arrivals, ({ pod }) => pod.owner).flatMap((siblings) =>
    groupsOf(siblings, ({ pod }) => pod.spec),
  );
  if (run > 1) return shuffled(workloads, random).flat();
  const queued = workloads.toSorted(([a], [b]) => b.pod.spec.priority - a.pod.spec.priority);
  return (run === 0 ? queued : queued.toReversed()).flat();
}
