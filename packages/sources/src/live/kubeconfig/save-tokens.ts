import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isObject } from '@taintmap/core';
import { dump } from 'js-yaml';
import { parseDocument, type AuthProviderEntry } from './parse.ts';

const LOCK_TRIES = 20;
const LOCK_WAIT_MS = 100;

/** kubectl's lock is a file beside the kubeconfig. */
async function whileLocked(path: string, work: () => void): Promise<void> {
  const lock = `${path}.lock`;
  for (let tries = 1; ; tries++) {
    try {
      writeFileSync(lock, '', { flag: 'wx' });
      break;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST' || tries === LOCK_TRIES) throw error;
      await sleep(LOCK_WAIT_MS);
    }
  }
  try {
    work();
  } finally {
    rmSync(lock, { force: true });
  }
}

/** In one step, so that a full disk leaves the old file whole. Its links, owner and mode stay. */
function replaceFile(link: string, text: string): void {
  const path = realpathSync(link);
  accessSync(path, constants.W_OK);
  const { mode, uid, gid } = statSync(path);
  const draft = `${path}.${process.pid}.tmp`;
  try {
    writeFileSync(draft, text, { flag: 'wx', mode: 0o600, flush: true });
    chownSync(draft, uid, gid);
    chmodSync(draft, mode);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Writes renewed tokens into the user's entry, in the file that it came from as that is now. */
export function saveTokens(
  { file, user, name }: AuthProviderEntry,
  tokens: Readonly<Record<string, string>>,
): Promise<void> {
  return whileLocked(file, () => {
    const root = parseDocument(readFileSync(file, 'utf8'), file);
    const users: readonly unknown[] = isObject(root) && Array.isArray(root.users) ? root.users : [];
    const entry = users.find((each) => isObject(each) && String(each.name) === user);
    const provider = isObject(entry) && isObject(entry.user) && entry.user['auth-provider'];
    if (!isObject(provider) || provider.name !== name || !isObject(provider.config)) return;
    Object.assign(provider.config, tokens);
    replaceFile(file, dump(root, { lineWidth: -1, noRefs: true }));
  });
}
