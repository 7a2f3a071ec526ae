import type { Problem } from '@taintmap/api';

/** A request that failed. `status` is 0 when the server did not answer. */
export class ApiError extends Error implements Problem {
  override readonly name = 'ApiError';
  readonly status: number;
  readonly code: string;
  readonly next: string;

  constructor(status: number, { code, message, next }: Problem) {
    super(message);
    this.status = status;
    this.code = code;
    this.next = next;
  }
}

export const NO_SERVER: Problem = {
  code: 'no-server',
  message: 'The taintmap server is not answering.',
  next: 'If it has stopped, start it again and open the link that it prints. This page keeps trying.',
};

export async function failureOf(response: Response): Promise<ApiError> {
  const body = (await response.json().catch(() => undefined)) as { error?: Problem } | undefined;
  if (body?.error?.message) return new ApiError(response.status, body.error);
  // Not taintmap's own words: a proxy in between has answered.
  const message = `The request failed with HTTP ${response.status}.`;
  return new ApiError(response.status, { ...NO_SERVER, message });
}

/** Anything thrown, as a cause and a next step. */
export function problemOf(error: unknown): Problem {
  if (typeof error === 'object' && error !== null && 'message' in error) {
    return {
      code: 'code' in error ? String(error.code) : 'unexpected',
      message: String(error.message),
      next: 'next' in error ? String(error.next) : 'Reload the page. If it happens again, please report it.',
    };
  }
  return { code: 'unexpected', message: String(error), next: 'Reload the page.' };
}
