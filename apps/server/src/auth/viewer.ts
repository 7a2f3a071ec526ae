import type { Response } from 'express';

/** Who is asking, and whose workloads they may be shown. */
export interface Viewer {
  /** Absent for the holder of the server's own token. */
  readonly user: string | undefined;
  /** Those in which they may list pods. It stays the same object until a right changes. */
  readonly namespaces: ReadonlySet<string> | 'all';
  /** Aborted once this no longer holds, which ends their open requests. */
  readonly outdated: AbortSignal;
}

export const TOKEN_HOLDER: Viewer = {
  user: undefined,
  namespaces: 'all',
  outdated: new AbortController().signal,
};

const viewers = new WeakMap<Response, Viewer>();

export function admit(response: Response, viewer: Viewer): void {
  viewers.set(response, viewer);
}

/** It throws where nobody was admitted, so a route that stands before the guard answers nothing. */
export function viewerOf(response: Response): Viewer {
  const viewer = viewers.get(response);
  if (!viewer) throw new Error('The request reached a route without passing the guard.');
  return viewer;
}
