import { readStored, writeStored } from '../state/storage.ts';
import { createStore } from '../state/store.ts';

const KEY = 'taintmap.token';

export interface Credential {
  readonly token: string | undefined;
  readonly refused: boolean;
}

export const credential = createStore<Credential>({ token: undefined, refused: false });

function tokenInLink(link: string): string | undefined {
  const encoded = /#(?:.*&)?token=([^&\s]+)/.exec(link)?.[1];
  try {
    return encoded && decodeURIComponent(encoded);
  } catch {
    return encoded;
  }
}

/** Takes a token, or the whole link that holds one. */
export function offerToken(text: string): void {
  const token = tokenInLink(text) ?? text.trim();
  // Anything else could not be sent in a header.
  const isUsable = /^[ -~]+$/.test(token);
  if (isUsable) writeStored('localStorage', KEY, token);
  credential.set({ token, refused: !isUsable });
}

export function refuseToken(token: string | undefined): void {
  // A late refusal of the former token says nothing about a new one.
  if (credential.get().token === token) credential.set({ token, refused: true });
}

function takeFromAddress(): void {
  if (!tokenInLink(location.hash)) return;
  offerToken(location.hash);
  history.replaceState(history.state, '', location.pathname + location.search);
}

/** Opening a new link in any tab lets every tab back in. */
export function watchToken(): void {
  const takeStored = (): void => credential.set({ token: readStored('localStorage', KEY), refused: false });
  takeStored();
  takeFromAddress();
  addEventListener('popstate', takeFromAddress);
  addEventListener('storage', ({ key }) => {
    if (key === KEY) takeStored();
  });
}
