import type { Session } from '@taintmap/api';
import { readStored, writeStored } from '../state/storage.ts';
import { ApiError, failureOf, NO_SERVER } from './api-error.ts';

/** It opens the cookie in which the server has sealed a Kubernetes token, and is worth nothing without it. */
const KEY = 'taintmap.cookie-key';
const SIGNED_OUT = 'taintmap.signed-out';
const RETURN = 'taintmap.return';

/** For a browser that forbids storage. */
let ownKey: string | undefined;

export function signInHeaders(): Record<string, string> {
  const key = readStored('localStorage', KEY) ?? ownKey;
  return key ? { Authorization: `Cookie-Key ${key}` } : {};
}

export async function callSession<T>(init: RequestInit): Promise<T> {
  const response = await fetch('/auth/session', init).catch(() => Promise.reject(new ApiError(0, NO_SERVER)));
  if (!response.ok) throw await failureOf(response);
  return (await response.json()) as T;
}

/** Anywhere else, whoever is on the way could read or change what this page sends. */
export function isSafeAddress(): boolean {
  return location.protocol === 'https:' || ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);
}

/** The token is sent once, and the page keeps nothing of it. */
export async function signInWithToken(token: string): Promise<void> {
  const headers = { Authorization: `Bearer ${token}` };
  ownKey = (await callSession<{ key: string }>({ method: 'POST', headers })).key;
  writeStored('localStorage', KEY, ownKey);
}

export function leaveForProvider(): void {
  writeStored('sessionStorage', RETURN, location.href);
  location.assign(`/auth/sign-in${readStored('localStorage', SIGNED_OUT) ? '?prompt=login' : ''}`);
}

/** Back from the provider, puts the view that was asked for into the address. Gives the failure, if there was one. */
export function returnToView({ user }: Session): string | undefined {
  if (user) writeStored('localStorage', SIGNED_OUT, undefined);
  const view = readStored('sessionStorage', RETURN);
  const failure = new URLSearchParams(location.search).get('sign-in') ?? undefined;
  writeStored('sessionStorage', RETURN, undefined);
  // The browser refuses an address of another site here.
  if (location.pathname === '/' && (view ?? failure)) history.replaceState(null, '', view ?? '/');
  return failure;
}

/** Loading the page anew is the one sure way to be rid of every answer. Staged plans go too. */
function leaveNothing(): void {
  location.replace('/');
  sessionStorage.clear();
}

export async function signOut(): Promise<void> {
  await callSession({ method: 'DELETE' });
  writeStored('localStorage', KEY, undefined);
  writeStored('localStorage', SIGNED_OUT, String(Date.now()));
  leaveNothing();
}

/** A browser's tabs share their cookies, and so their sign-in. */
export function followOtherTabs(onSignIn: () => void): void {
  addEventListener('storage', ({ key, newValue }) => {
    if (key === SIGNED_OUT && newValue) leaveNothing();
    else if (key === KEY && newValue) onSignIn();
  });
  // Back must not bring a page out of the browser's memory as it was before a sign-out.
  addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
}
