import { memoize } from '../base/memoize.ts';
import type { Resources } from '../model/quantity.ts';
import type { Pod } from '../model/records.ts';
import { dictionary } from '../model/shapes/shape.ts';

/** Walking a dictionary's keys costs more than all the sums. */
const amountsOf = memoize((requests: Resources) =>
  Object.entries(requests).map(([name, amount]) => ({ name, amount })),
);

/** What a node's pods take up together. Terminating pods still count. */
export interface Load {
  readonly pods: number;
  readonly requests: Resources;
}

export class GrowingLoad implements Load {
  pods: number;
  readonly requests: Record<string, number>;

  constructor(start?: Load) {
    this.pods = start?.pods ?? 0;
    this.requests = dictionary(start?.requests);
  }

  add(pod: Pod): void {
    this.pods++;
    for (const { name, amount } of amountsOf((pod.resize ?? pod.spec).requests))
      this.requests[name] = (this.requests[name] ?? 0) + amount;
  }
}

export const loadOf = memoize((pods: readonly Pod[]): Load => {
  const load = new GrowingLoad();
  for (const pod of pods) load.add(pod);
  return load;
});
