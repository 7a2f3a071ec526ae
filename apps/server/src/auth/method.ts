import type { Person } from '@taintmap/sources';
import type { Request, Response, Router } from 'express';

/** One way to sign in. */
export interface Method {
  /** Throws a `Refusal`. It is asked again for as long as a request stays open. */
  readonly identify: (request: Request) => Promise<Person>;
  /** Mounted at /auth. */
  readonly routes: Router;
  readonly signOut: (request: Request, response: Response) => void | Promise<void>;
}
