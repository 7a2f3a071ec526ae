import { groupsOf } from '../../base/grouping.ts';
import type { Actor, Run } from '../run.ts';

/** Deletes the pods whose time is up, soonest first. The scheduler places the replacements in between. */
export function taintController(run: Run): Actor {
  const certain = run.start.timers.evictions.filter(({ isCertain }) => isCertain);
  const moments = groupsOf(certain, ({ afterSeconds }) => afterSeconds).toSorted(
    ([a], [b]) => b.afterSeconds - a.afterSeconds,
  );
  return () => ({ deletes: moments.pop()?.map(({ pod }) => pod) ?? [], deletion: { type: 'taint' } });
}
