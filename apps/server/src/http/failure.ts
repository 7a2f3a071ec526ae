import type { Problem } from '@taintmap/api';
import { UserError, type ErrorCode } from '@taintmap/core';
import type { ErrorRequestHandler, Response } from 'express';
import type { Log } from '../log.ts';

/** 401 is kept for this server's own token, so a cluster that refuses our credentials is a bad gateway. */
const STATUS: Readonly<Record<ErrorCode, number>> = {
  'invalid-input': 400,
  'not-found': 404,
  'too-large': 413,
  conflict: 409,
  'read-only': 403,
  forbidden: 403,
  'no-kubeconfig': 502,
  'bad-kubeconfig': 502,
  unreachable: 502,
  'bad-certificate': 502,
  credentials: 502,
  busy: 503,
  unavailable: 503,
};

const BUSY_SECONDS = 5;

export function refuse(response: Response, status: number, error: Problem, retryAfterSeconds?: number): void {
  if (retryAfterSeconds) response.set('Retry-After', String(retryAfterSeconds));
  response.status(status).type('json').json({ error });
}

/** Express and its body parser mark a client's mistakes with a 4xx status. */
function clientMistake(error: unknown): UserError | undefined {
  if (!(error instanceof Error) || !('status' in error) || typeof error.status !== 'number') return undefined;
  if (error.status === 413)
    return new UserError('too-large', 'The request body is too large.', 'Send a smaller request.');
  if (error.status < 400 || error.status >= 500) return undefined;
  // The JSON parser's message quotes the body.
  const cause = error instanceof SyntaxError ? 'its body is not valid JSON.' : error.message;
  return new UserError(
    'invalid-input',
    `The request could not be read: ${cause}`,
    'Send well-formed JSON to a well-formed URL.',
  );
}

export function describeFailure(error: unknown, log: Log): { status: number; problem: Problem } {
  const known = error instanceof UserError ? error : clientMistake(error);
  if (known) {
    const { code, message, next } = known;
    return { status: STATUS[code], problem: { code, message, next } };
  }
  log('error', 'A request failed', { error: error instanceof Error ? (error.stack ?? '') : String(error) });
  return {
    status: 500,
    problem: {
      code: 'internal',
      message: 'taintmap failed while answering.',
      next: "This is a bug. Report it with the server's log.",
    },
  };
}

export function failures(log: Log): ErrorRequestHandler {
  return (error, _request, response, _next) => {
    const { status, problem } = describeFailure(error, log);
    // Breaking the connection is the only way left to say that a download is not whole.
    if (response.headersSent) response.destroy();
    else refuse(response, status, problem, problem.code === 'busy' ? BUSY_SECONDS : undefined);
  };
}
