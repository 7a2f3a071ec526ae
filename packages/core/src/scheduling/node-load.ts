import { memoize } from '../cluster/memoize.ts';
import type { Resources } from '../model/quantity.ts';
import type { Pod } from '../model/records.ts';
import { dictionary } from '../projection/shape.ts';

/** Walking a dictionary's keys costs more than all the sums. */
const amountsOf = memoize((requests: Resources) =>
  Object.entries(requests).map(([name, amount]) => ({ name, amount })),
);

const totals = new WeakMap<readonly Pod[], Resources>();

function sum(start: Resources | undefined, pods: readonly Pod[]): Resources {
  const total = dictionary(start);
  for (const pod of pods) {
    for (const { name, amount } of amountsOf((pod.resize ?? pod.spec).requests))
      total[name] = (total[name] ?? 0) + amount;
  }
  return total;
}

/** What a node's pods, from `view.podsOn`, ask for together. Terminating pods still count. */
export function requestedBy(pods: readonly Pod[]): Resources {
  let total = totals.get(pods);
  if (!total) totals.set(pods, (total = sum(undefined, pods)));
  return total;
}

/** Spares `requestedBy` the whole sum, where `after` is `before` with more pods at its end. */
export function carryRequests(before: readonly Pod[], after: readonly Pod[]): void {
  totals.set(after, sum(requestedBy(before), after.slice(before.length)));
}
