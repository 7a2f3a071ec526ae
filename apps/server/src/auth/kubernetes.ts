import { createHash, randomBytes } from 'node:crypto';
import type { Person } from '@taintmap/sources';
import { Router, type CookieOptions, type Request } from 'express';
import { LRUCache } from 'lru-cache';
import * as z from 'zod';
import { bearerOf } from '../http/check-token.ts';
import { isLoopback } from '../http/check-host.ts';
import type { Attempts } from './attempts.ts';
import type { Method } from './method.ts';
import type { People } from './people.ts';
import { Refusal, reviewFailed, unauthorized } from './refusal.ts';
import { clearSealed, openSealed, setSealed, type Seal } from './sealed-cookie.ts';

const REVIEW_KEPT_MS = 30_000;
/** So long before its review runs out, a token in use is reviewed again, and no request waits for that. */
const RENEWAL_MS = 10_000;
const REFUSAL_KEPT_MS = 10_000;
const LONGEST_MS = 12 * 3_600_000;
const TOKEN = z.string();
const NEXT = 'Sign in on the page, or send your Kubernetes token as "Authorization: Bearer TOKEN".';

interface Reviewed {
  /** Absent for a token that the cluster refused. */
  readonly person: Person | undefined;
  readonly until: number;
}

/** Cookies ignore ports, and two port-forwards must not replace each other's sign-in. */
function cookieName({ headers }: Request): string {
  return `taintmap-token${/:(\d+)$/.exec(headers.host ?? '')?.[1] ?? ''}`;
}

function sealOf(request: Request, key: Buffer): Seal<string> {
  return { name: cookieName(request), key, content: TOKEN };
}

/** The page's own origin shows whether TLS ends somewhere in front of this server. */
function cookieOptions({ headers }: Request): CookieOptions {
  return { sameSite: 'strict', secure: headers.origin?.startsWith('https:') ?? false };
}

async function tokenOf(request: Request): Promise<string> {
  const bearer = bearerOf(request);
  if (bearer !== undefined) return bearer;
  const key = /^Cookie-Key +([\w-]{43})$/i.exec(request.headers.authorization ?? '')?.[1];
  if (!key) throw unauthorized('The request carries no token.', NEXT);
  const opened = await openSealed(request, sealOf(request, Buffer.from(key, 'base64url')));
  if (opened.state === 'valid') return opened.content;
  throw unauthorized('Your sign-in has ended.', 'Sign in again.');
}

/**
 * A person's own Kubernetes token, which a TokenReview names. The page trades it for a cookie in which it is
 * sealed, and a random key that only the page keeps. So neither the server nor any script keeps the token, the
 * cookie is useless to whoever else receives it, and replicas need no shared secret.
 */
export function kubernetesMethod(people: People, attempts: Attempts): Method {
  /** By digest. An entry outlives its review, to tell someone who is signed in from a new attempt. */
  const known = new LRUCache<string, Reviewed>({ max: 10_000, ttl: LONGEST_MS });
  const refused = new LRUCache<string, Reviewed>({ max: 1000 });
  const reviewing = new Map<string, Promise<Person | undefined>>();

  async function review(token: string, digest: string): Promise<Person | undefined> {
    const person = await people.whoHolds(token).catch(() => Promise.reject(reviewFailed()));
    (person ? refused : known).delete(digest);
    (person ? known : refused).set(digest, {
      person,
      until: Date.now() + (person ? REVIEW_KEPT_MS : REFUSAL_KEPT_MS),
    });
    return person;
  }

  async function holderOf(token: string, request: Request): Promise<Person | undefined> {
    const digest = createHash('sha256').update(token).digest('base64');
    const last = known.get(digest) ?? refused.get(digest);
    if (last && !last.person) await attempts.repeat(digest);
    const leftMs = (last?.until ?? 0) - Date.now();
    if (leftMs > (last?.person ? RENEWAL_MS : 0)) return last?.person;
    const start = (): Promise<Person | undefined> =>
      last?.person ? review(token, digest) : attempts.make(request, () => review(token, digest));
    const result = reviewing.get(digest) ?? start().finally(() => reviewing.delete(digest));
    reviewing.set(digest, result);
    if (leftMs <= 0) return result;
    result.catch(() => undefined);
    return last?.person;
  }

  async function identify(request: Request): Promise<Person> {
    const person = await holderOf(await tokenOf(request), request);
    if (person) return person;
    throw unauthorized(
      'The cluster does not accept this token.',
      'It may have expired, or be for another cluster. Get a new one, and sign in again.',
    );
  }

  const routes = Router().post('/session', async (request, response) => {
    const origin = URL.parse(request.headers.origin ?? '');
    if (origin?.protocol === 'http:' && !isLoopback(origin.host)) {
      const message = 'This page came by plain HTTP, where anyone on the way could read your token.';
      throw new Refusal(403, {
        code: 'plain-http',
        message,
        next: 'Open it by HTTPS, or by a port-forward.',
      });
    }
    await identify(request);
    const key = randomBytes(32);
    const expires = new Date(Date.now() + LONGEST_MS);
    const token = await tokenOf(request);
    if (!(await setSealed(response, sealOf(request, key), token, expires, cookieOptions(request)))) {
      const message = 'This token is too long for a cookie.';
      throw new Refusal(413, {
        code: 'too-large',
        message,
        next: "Use a shorter one, such as a ServiceAccount's.",
      });
    }
    response.json({ key: key.toString('base64url') });
  });

  return {
    identify,
    routes,
    signOut: (request, response) => clearSealed(response, cookieName(request), cookieOptions(request)),
  };
}
