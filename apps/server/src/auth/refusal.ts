import type { Problem } from '@taintmap/api';

/** Why a request is not let in. */
export class Refusal extends Error {
  readonly status: number;
  readonly problem: Problem;
  readonly retryAfterSeconds: number | undefined;

  constructor(status: number, problem: Problem, retryAfterSeconds?: number) {
    super(problem.message);
    this.status = status;
    this.problem = problem;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

export function unauthorized(message: string, next: string): Refusal {
  return new Refusal(401, { code: 'unauthorized', message, next });
}

export function tooMany(what: string, ms: number): Refusal {
  const seconds = Math.max(1, Math.ceil(ms / 1000));
  const problem = { code: 'too-many', message: `Too many ${what}.`, next: `Try again in ${seconds} s.` };
  return new Refusal(429, problem, seconds);
}

/** The cause stays in the log: it names the cluster's address, and the caller may be anyone. */
export function reviewFailed(): Refusal {
  const message = 'The cluster could not be asked who you are or what you may see, so nothing is shown.';
  const next = "Try again in a moment. If it lasts, taintmap's log has the cause.";
  return new Refusal(503, { code: 'review-failed', message, next }, 2);
}

export function stillLooking(): Refusal {
  const message = 'taintmap is still looking for the namespaces in which you may list pods.';
  const next = 'Name your namespace to have it checked at once, or try again in a moment.';
  return new Refusal(503, { code: 'still-looking', message, next }, 2);
}

export function noNamespace(user: string): Refusal {
  return new Refusal(403, {
    code: 'no-namespace',
    message: `${user} may not list pods in any namespace, so there is nothing to show.`,
    next: 'Ask an administrator for "list" on "pods" in your namespace, as the "view" role gives.',
  });
}
