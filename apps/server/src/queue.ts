import type { Route } from '@taintmap/api';
import { isObject, UserError } from '@taintmap/core';
import PQueue from 'p-queue';

/** Each holds a simulation in memory. One page with a staged plan asks about this many at once. */
const MOST_RUNNING = 3;
const MOST_WAITING = 20;

export function isLong(route: Route, body: unknown): boolean {
  return route.long ?? (isObject(body) && body.plan !== undefined);
}

/** Long questions take turns, in the order in which they came. One that waits holds no revision. */
export class Queue {
  readonly #turns = new PQueue({ concurrency: MOST_RUNNING });

  /** Gives the way to end the turn. p-queue keeps finished tasks for a while, so they must not hold the work. */
  #turn(signal: AbortSignal): Promise<() => void> {
    return new Promise((begin, reject) => {
      this.#turns.add(() => new Promise<void>((end) => begin(end)), { signal }).catch(reject);
    });
  }

  /** Rejects at once if too many are waiting. Whoever leaves loses their place. */
  async run<T>(work: () => Promise<T>, signal: AbortSignal): Promise<T> {
    if (this.#turns.size >= MOST_WAITING)
      throw new UserError(
        'busy',
        `The server is busy: ${MOST_WAITING} previews are waiting already.`,
        'Try again in a few seconds.',
      );
    const end = await this.#turn(signal);
    return work().finally(end);
  }
}
