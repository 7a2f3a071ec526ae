import type { Response } from 'express';

/** How long a client may take nothing before it is dropped. */
export const STALLED_MS = 30_000;

/** Aborted when the client leaves, or when `stopping` is. */
export function endOf(response: Response, stopping?: AbortSignal): AbortSignal {
  const controller = new AbortController();
  const abort = (): void => {
    stopping?.removeEventListener('abort', abort);
    controller.abort();
  };
  stopping?.addEventListener('abort', abort);
  response.once('close', abort);
  if (stopping?.aborted || response.destroyed) abort();
  return controller.signal;
}
