import type { Session } from '@taintmap/api';
import { Router, type RequestHandler } from 'express';
import { checkToken } from '../http/check-token.ts';

export interface Guard {
  /** Mounted at /auth, and open to anyone. */
  readonly routes: Router;
  /** Admits a `Viewer`, or answers the request itself. */
  readonly check: RequestHandler;
}

export function tokenGuard(token: string): Guard {
  const session: Session = { method: 'token' };
  const routes = Router().get('/session', (_request, response) => void response.json(session));
  return { routes, check: checkToken(token) };
}
