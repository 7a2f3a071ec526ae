import type { Problem, Session } from '@taintmap/api';
import { createStore, useStore } from '../state/store.ts';
import { problemOf } from './api-error.ts';
import { callSession, followOtherTabs, leaveForProvider, returnToView, signInHeaders } from './sign-in.ts';
import { credential, watchToken } from './token.ts';

const POLL_MS = 2000;
const MOST_HINTS = 50;
/** A sign-in that lasts less is not renewed unasked, or the page would do little else. */
const RENEWED_AFTER_MS = 60_000;

/** Until the server has said how it signs people in, only a problem may be known. */
export const session = createStore<Partial<Session>>({});
/** Why the provider sent the browser back without a sign-in. */
export const signInFailure = createStore<string | undefined>(undefined);

/** Each replica looks for rights by itself. Told what another has found, it checks those first. */
let found: readonly string[] = [];
let [lastAsked, lastTaken] = [0, 0];

export function hasSignIn(): boolean {
  const { method } = session.get();
  return method === 'kubernetes' || method === 'oidc';
}

/** While it is, an answer that finds nothing wrong is no all-clear. */
export function useIsLooking(): boolean {
  return useStore(session).access?.isLooking ?? false;
}

export function mayAsk(): boolean {
  const { token, refused } = credential.get();
  return hasSignIn() ? session.get().access !== undefined : token !== undefined && !refused;
}

/** What a request carries to say who is asking. */
export function credentialHeaders(asked: readonly string[] = []): Record<string, string> {
  if (session.get().method === 'token') return { Authorization: `Bearer ${credential.get().token}` };
  const names = [...asked, ...found].filter((name) => /^[a-z\d-]{1,63}$/.test(name)).slice(0, MOST_HINTS);
  return { ...signInHeaders(), ...(names.length > 0 && { 'Taintmap-Namespaces': names.join() }) };
}

function fetchSession(asked: readonly string[] = []): Promise<Session> {
  const search = new URLSearchParams(location.search);
  const linked = [...search.getAll('namespace'), ...search.getAll('ns')];
  return callSession({ headers: credentialHeaders([...asked, ...(session.get().access ? [] : linked)]) });
}

function take(next: Session): void {
  const former = session.get();
  // A failed review leaves it open who is signed in.
  const isUnknown = !next.user && next.problem?.code === 'review-failed';
  const user = isUnknown ? former.user : next.user;
  if (former.user && former.user !== user) {
    const isRenewed = next.problem?.code === 'expired' && performance.now() > RENEWED_AFTER_MS;
    return isRenewed ? leaveForProvider() : location.reload();
  }
  if (next.access) found = next.access.namespaces === 'all' ? [] : next.access.namespaces;
  else if (next.problem?.code === 'no-namespace') found = [];
  if (JSON.stringify({ ...next, user }) !== JSON.stringify(former)) session.set({ ...next, user });
}

async function reload(asked?: readonly string[]): Promise<Session> {
  const turn = ++lastAsked;
  const next = await fetchSession(asked);
  // A slow answer must not undo a later one.
  if (turn > lastTaken) {
    lastTaken = turn;
    take(next);
  }
  return next;
}

/** It never rejects: where the server does not answer, the change stream says so. */
export async function refreshSession(): Promise<void> {
  await reload().catch(() => undefined);
}

/** Has one namespace reviewed at once. Gives what stands in the way of seeing it, if anything. */
export async function checkNamespace(name: string): Promise<string | undefined> {
  try {
    const { access, problem } = await reload([name]);
    if (access && (access.namespaces === 'all' || access.namespaces.includes(name))) return undefined;
    const isRefusal = !problem || ['no-namespace', 'still-looking'].includes(problem.code);
    return isRefusal ? `You may not list pods in "${name}".` : problem.message;
  } catch (error) {
    return problemOf(error).message;
  }
}

function followSignIn(): void {
  const refresh = (): void => void (document.hidden || refreshSession());
  followOtherTabs(() => void refreshSession());
  document.addEventListener('visibilitychange', refresh);
  // Once the search is over, a change ends the change stream, which asks again.
  setInterval(() => {
    const { user, access, problem } = session.get();
    if (access ? access.isLooking : user || problem?.code === 'review-failed') refresh();
  }, POLL_MS);
}

/** Resolves once the way to sign in is known and the address is the view's own. */
export async function openSession(): Promise<void> {
  const first = await fetchSession().catch((error: unknown): Problem => problemOf(error));
  if ('code' in first) {
    session.set({ problem: first });
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    return openSession();
  }
  if (first.method === 'token') watchToken();
  else {
    signInFailure.set(returnToView(first));
    followSignIn();
  }
  take(first);
}
