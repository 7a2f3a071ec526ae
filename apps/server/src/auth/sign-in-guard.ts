import type { Session } from '@taintmap/api';
import { UserError } from '@taintmap/core';
import type { Person, Source } from '@taintmap/sources';
import { Router, type ErrorRequestHandler, type Request, type RequestHandler, type Response } from 'express';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { refuse } from '../http/failure.ts';
import { readJson } from '../http/read-json.ts';
import type { Log } from '../log.ts';
import type { SignInSettings } from '../settings.ts';
import { Attempts } from './attempts.ts';
import type { Guard } from './guard.ts';
import { kubernetesMethod } from './kubernetes.ts';
import type { Method } from './method.ts';
import { namedNamespaces } from './named-namespaces.ts';
import { People } from './people.ts';
import { noNamespace, Refusal, reviewFailed, stillLooking, tooMany } from './refusal.ts';
import type { Rights } from './rights.ts';
import { admit, type Viewer } from './viewer.ts';

/** How long a request waits for a first namespace. The page says that the search is on, and so waits less. */
const PATIENCE_MS = 10_000;
const PAGE_PATIENCE_MS = 1500;
/** How often an open request's sign-in is looked at again. */
const WATCH_MS = 2000;

const answerRefusal: ErrorRequestHandler = (error, _request, response, next) => {
  if (!(error instanceof Refusal)) return next(error);
  if (error.status === 401) response.set('WWW-Authenticate', 'Bearer');
  refuse(response, error.status, error.problem, error.retryAfterSeconds);
};

/** SameSite lets another port or subdomain send the cookie, and not every request names its Origin. */
const checkSite: RequestHandler = (request, _response, next) => {
  if (['same-origin', 'none', undefined].includes(request.get('Sec-Fetch-Site'))) return next();
  const message = "Another site's page may not use your sign-in.";
  throw new Refusal(403, { code: 'foreign-origin', message, next: "Open taintmap's own page." });
};

const refuseUpload: RequestHandler = () => {
  throw new UserError(
    'read-only',
    'With sign-in, this server takes no uploads.',
    'Open the files with: taintmap -f PATH',
  );
};

function shownTo({ username }: Person, rights: Rights): Viewer['namespaces'] | Refusal {
  const { namespaces } = rights;
  if (!namespaces) return rights.hasFailed ? reviewFailed() : stillLooking();
  if (namespaces === 'all' || namespaces.size > 0) return namespaces;
  return rights.isLooking ? stillLooking() : noNamespace(username);
}

/** Aborted when a right is lost or the sign-in ends. */
function watch(request: Request, response: Response, method: Method, rights: Rights): AbortSignal {
  const outdated = new AbortController();
  // An answer under way is still right when a namespace is gained. The stream would never show it.
  const isStream = /^\/v1\/changes\/?$/i.test(request.path);
  const unsubscribe = rights.subscribe((change) => (change === 'lost' || isStream) && outdated.abort());
  const timer = setInterval(() => {
    // A stream may outlast the time for which `People` remembers someone.
    rights.keepUp();
    method.identify(request).catch(() => outdated.abort());
  }, WATCH_MS);
  response.once('close', () => {
    unsubscribe();
    clearInterval(timer);
  });
  return outdated.signal;
}

export async function signInGuard(
  settings: SignInSettings,
  source: Source,
  log: Log,
  stopping: AbortSignal,
): Promise<Guard> {
  if (!source.reviewer) throw new Error('Sign-in needs a live cluster.');
  const people = new People(source, source.reviewer, log, stopping);
  const attempts = new Attempts();
  const method =
    settings.method === 'oidc'
      ? (await import('./oidc.ts')).oidcMethod(settings, attempts, log)
      : kubernetesMethod(people, attempts);
  const publicUrl = settings.method === 'oidc' ? settings.publicUrl : undefined;
  /** What is asked for goes before all else, so one person must not be able to fill the queue with it. */
  const asks = new RateLimiterMemory({ points: 200, duration: 60 });

  async function rightsFor(person: Person, request: Request, patienceMs: number): Promise<Rights> {
    const rights = people.rightsOf(person);
    const named = namedNamespaces(request);
    const news = named.filter((name) => rights.isNews(name)).length;
    if (news > 0) {
      const { consumedPoints, msBeforeNext } = await asks.penalty(person.username, news);
      if (consumedPoints > asks.points) throw tooMany('namespaces were asked for', msBeforeNext);
    }
    await rights.settle(named, patienceMs);
    return rights;
  }

  async function identify(request: Request, response: Response, next: () => void): Promise<void> {
    response.locals.person = await method.identify(request);
    next();
  }

  async function authorize(request: Request, response: Response, next: () => void): Promise<void> {
    const person = response.locals.person as Person;
    const rights = await rightsFor(person, request, PATIENCE_MS);
    const namespaces = shownTo(person, rights);
    if (namespaces instanceof Refusal) throw namespaces;
    if (response.destroyed) return;
    if (rights.isLooking) response.set('Taintmap-Still-Looking', 'true');
    admit(response, {
      user: person.username,
      namespaces,
      outdated: watch(request, response, method, rights),
    });
    next();
  }

  async function sessionOf(request: Request): Promise<Partial<Session>> {
    let user: string | undefined;
    try {
      const person = await method.identify(request);
      user = person.username;
      const rights = await rightsFor(person, request, PAGE_PATIENCE_MS);
      const shown = shownTo(person, rights);
      if (shown instanceof Refusal) throw shown;
      const namespaces = shown === 'all' ? shown : [...shown].toSorted();
      return { user, access: { namespaces, isLooking: rights.isLooking } };
    } catch (error) {
      if (error instanceof Refusal) return { user, problem: error.problem };
      throw error;
    }
  }

  const routes = Router()
    .use('/session', checkSite)
    .get('/session', async (request, response) => {
      response.json({ method: settings.method, publicUrl, ...(await sessionOf(request)) });
    })
    .delete('/session', async (request, response) => {
      await method.signOut(request, response);
      response.json({});
    })
    .use(method.routes, answerRefusal);
  // A body may name a namespace. It is read only for someone who is signed in.
  const check = Router()
    .use(checkSite, identify)
    .use('/v1/uploads', refuseUpload)
    .use(readJson, authorize, answerRefusal);
  return { routes, check };
}
