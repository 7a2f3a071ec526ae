import { memoize } from '../cluster/memoize.ts';
import type { Resources } from '../model/quantity.ts';
import type { Pod } from '../model/records.ts';
import { dictionary } from '../projection/shape.ts';

/** What a node's pods, from `view.podsOn`, ask for together. Terminating pods still count. */
export const requestedBy = memoize((pods: readonly Pod[]): Resources => {
  const total = dictionary<number>();
  for (const pod of pods) {
    const { requests } = pod.resize ?? pod.spec;
    for (const name in requests) total[name] = (total[name] ?? 0) + (requests[name] ?? 0);
  }
  return total;
});
