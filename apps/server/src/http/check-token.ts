import { createHash, timingSafeEqual } from 'node:crypto';
import type { Request, RequestHandler } from 'express';
import { admit, TOKEN_HOLDER } from '../auth/viewer.ts';
import { refuse } from './failure.ts';

/** Digests are of one length, so the comparison gives away neither the token's bytes nor its length. */
function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

export function bearerOf(request: Request): string | undefined {
  return /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
}

export function checkToken(token: string): RequestHandler {
  const expected = digest(token);
  return (request, response, next) => {
    const given = bearerOf(request);
    if (given !== undefined && timingSafeEqual(digest(given), expected)) {
      admit(response, TOKEN_HOLDER);
      return next();
    }
    response.set('WWW-Authenticate', 'Bearer');
    refuse(response, 401, {
      code: 'unauthorized',
      message: given === undefined ? 'The request carries no token.' : "The token is not this server's.",
      next: 'Open the link that taintmap printed when it started, or send "Authorization: Bearer TOKEN".',
    });
  };
}
