import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '@taintmap/core';
import { detailsOf } from '../connection/failures.ts';
import type { Timing } from '../timing.ts';

export interface Trouble {
  readonly error: UserError;
  /** When the data was last known to be current. */
  readonly since: number;
  /** It is no passing fault: it has been tried often enough, or is not of a kind that passes. */
  readonly isPersistent: boolean;
}

const PASSING_FAILURES = 3;
/** As many as kubectl bears. */
const PASSING_THROTTLES = 10;

export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => {});
}

/** Runs a task with a signal of its own, which also aborts with `parent`. */
export async function withChildSignal<T>(
  parent: AbortSignal,
  task: (controller: AbortController) => Promise<T>,
): Promise<T> {
  // AbortSignal.any would do, but on Node 20 a long-lived parent remembers every child.
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  if (parent.aborted) abort();
  parent.addEventListener('abort', abort);
  try {
    return await task(controller);
  } finally {
    parent.removeEventListener('abort', abort);
  }
}

/** Runs a task with a signal that aborts with `parent`, or once `ms` have passed. */
export function withDeadline<T>(
  parent: AbortSignal,
  ms: number,
  task: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  // The timer of AbortSignal.timeout would outlive the task, and then make an error for nobody.
  return withChildSignal(parent, (controller) => {
    const patience = setTimeout(() => controller.abort(), ms);
    return task(controller.signal).finally(() => clearTimeout(patience));
  });
}

/** The failures of one repeated task, and the waits between them. */
export class Retry {
  trouble: Trouble | undefined;
  readonly #timing: Timing;
  #failures = 0;
  #waiting: AbortController | undefined;

  constructor(timing: Timing) {
    this.#timing = timing;
  }

  failed(cause: unknown, since = Date.now()): Trouble {
    const error =
      cause instanceof UserError
        ? cause
        : new UserError(
            'unavailable',
            `Reading the cluster failed: ${String(cause)}`,
            'Please report this.',
            { cause },
          );
    const { isTransient, status } = detailsOf(error);
    const isPersistent =
      ++this.#failures > (status === 429 ? PASSING_THROTTLES : PASSING_FAILURES) || !isTransient;
    this.trouble = { error, since: this.trouble?.since ?? since, isPersistent };
    return this.trouble;
  }

  /** The task has not failed, but has taken so long that the data is no longer current. */
  overdue(error: UserError, since: number): void {
    this.trouble ??= { error, since, isPersistent: false };
  }

  /** Waits grow until this is called, which is only once the task has really held. */
  forgive(): void {
    this.#failures = 0;
  }

  /** The server's Retry-After in full, then a time that doubles with each failure, with jitter. */
  async wait(signal: AbortSignal): Promise<void> {
    const { firstRetry, lastRetry } = this.#timing;
    await pause(detailsOf(this.trouble?.error).retryAfterMs ?? 0, signal);
    const ceiling = Math.min(lastRetry, firstRetry * 2 ** (this.#failures - 1));
    await withChildSignal(signal, (controller) => {
      this.#waiting = controller;
      return pause(ceiling * (0.5 + Math.random() / 2), controller.signal);
    });
  }

  /** The cluster answers again, so what failed before says nothing about the next try. */
  wake(): void {
    this.forgive();
    this.trouble &&= { ...this.trouble, isPersistent: false };
    this.#waiting?.abort();
  }
}
