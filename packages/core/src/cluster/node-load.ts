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
  /** From their `scoredRequests`. */
  readonly scoredCpu: number;
  readonly scoredMemory: number;
  /** No pod here has a lower priority. */
  readonly lowestPriority: number;
}

export class GrowingLoad implements Load {
  pods: number;
  readonly requests: Record<string, number>;
  scoredCpu: number;
  scoredMemory: number;
  lowestPriority: number;

  constructor(start?: Load) {
    this.pods = start?.pods ?? 0;
    this.requests = dictionary(start?.requests);
    this.scoredCpu = start?.scoredCpu ?? 0;
    this.scoredMemory = start?.scoredMemory ?? 0;
    this.lowestPriority = start?.lowestPriority ?? Infinity;
  }

  /** A count of -1 takes the pod off again. */
  add({ spec, resize }: Pod, count: 1 | -1 = 1): void {
    const { requests, scoredRequests: scored } = resize ?? spec;
    this.pods += count;
    for (const { name, amount } of amountsOf(requests))
      this.requests[name] = (this.requests[name] ?? 0) + count * amount;
    this.scoredCpu += count * (scored.cpu ?? 0);
    this.scoredMemory += count * (scored.memory ?? 0);
    if (spec.priority < this.lowestPriority) this.lowestPriority = spec.priority;
  }
}

export const loadOf = memoize((pods: readonly Pod[]): Load => {
  const load = new GrowingLoad();
  for (const pod of pods) load.add(pod);
  return load;
});
