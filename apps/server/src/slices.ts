import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Question } from '@taintmap/core';

/** A short question needs several turns of the event loop, and waits for one slice in each. */
const SLICE_MS = 2;
const QUIET_MS = 250;
/** In time spent. If two questions of about one length took turns, both would end as late as the second. */
const IN_ORDER_MS = { from: 4, to: 24 };

function slice<T>(question: Question<T>): IteratorResult<void, T> {
  const deadline = performance.now() + SLICE_MS;
  let step = question.next();
  while (!step.done && performance.now() < deadline) step = question.next();
  return step;
}

interface Job {
  spent: number;
  /** Runs one slice, and says whether the job is over. */
  readonly advance: () => boolean;
}

function rankOf({ spent }: Job): number {
  return spent < IN_ORDER_MS.to ? Math.min(spent, IN_ORDER_MS.from) : spent;
}

/**
 * Runs questions one slice to a turn of the event loop. The question that has had the least time goes next,
 * so a short one never waits behind long ones. Among those that may yet prove short, the oldest goes first.
 */
export class Slicer {
  readonly #jobs = new Set<Job>();
  #askedAt = -Infinity;

  /** Runs a question that nobody waits for, and only while nobody asks another. */
  async runWhenQuiet(question: Question<void>, signal: AbortSignal): Promise<void> {
    for (let isOver = false; !isOver;) {
      const isQuiet = this.#jobs.size === 0 && performance.now() - this.#askedAt > QUIET_MS;
      await (isQuiet ? nextTurn(undefined, { signal }) : sleep(QUIET_MS, undefined, { signal }));
      isOver = isQuiet && slice(question).done === true;
    }
  }

  run<T>(question: Question<T>, signal: AbortSignal): Promise<T> {
    this.#askedAt = performance.now();
    return new Promise((resolve, reject) => {
      const advance = (): boolean => {
        try {
          signal.throwIfAborted();
          const step = slice(question);
          if (step.done) resolve(step.value);
          return step.done === true;
        } catch (error) {
          reject(error instanceof Error ? error : new Error(String(error)));
          return true;
        }
      };
      if (advance()) return;
      this.#jobs.add({ spent: 0, advance });
      if (this.#jobs.size === 1) setImmediate(this.#turn);
    });
  }

  readonly #turn = (): void => {
    const job = [...this.#jobs].reduce((least, each) => (rankOf(each) < rankOf(least) ? each : least));
    const started = performance.now();
    if (job.advance()) this.#jobs.delete(job);
    job.spent += performance.now() - started;
    if (this.#jobs.size > 0) setImmediate(this.#turn);
  };
}
