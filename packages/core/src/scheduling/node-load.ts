import { memoize } from '../cluster/memoize.ts';
import type { Resources } from '../model/quantity.ts';
import type { Pod } from '../model/records.ts';
import { dictionary } from '../projection/shape.ts';

/** Walking a dictionary's keys costs more than all the sums. */
const amountsOf = memoize((requests: Resources) =>
  Object.entries(requests).map(([name, amount]) => ({ name, amount })),
);

/** What a node's pods, from `view.podsOn`, ask for together. Terminating pods still count. */
export const requestedBy = memoize((pods: readonly Pod[]): Resources => {
  const total = dictionary<number>();
  for (const pod of pods) {
    for (const { name, amount } of amountsOf((pod.resize ?? pod.spec).requests))
      total[name] = (total[name] ?? 0) + amount;
  }
  return total;
});
