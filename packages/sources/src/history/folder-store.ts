import { mkdir, open, readdir, readFile, rename, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { UserError } from '@taintmap/core';
import { stateFolder } from '../state-folder.ts';
import type { EntryWriter, HistoryStore, StoredEntry } from './store.ts';

const EXTENSION = '.jsonl';

export function historyFolder(env: NodeJS.ProcessEnv = process.env): string {
  return join(stateFolder(env), 'history');
}

function failure(verb: string, folder: string, error: unknown): UserError {
  return new UserError(
    'unavailable',
    `The history in ${folder} could not be ${verb}: ${error instanceof Error ? error.message : String(error)}.`,
    'taintmap makes no edit that it cannot record. Repair that folder, or set XDG_STATE_HOME to another.',
    { cause: error },
  );
}

/** A new name survives a crash only once its folder is synced. Windows has no such call. */
async function syncFolder(folder: string): Promise<void> {
  const handle = await open(folder).catch(() => undefined);
  await handle?.sync().catch(() => undefined);
  await handle?.close();
}

async function create(folder: string, id: string, firstLine: string): Promise<EntryWriter> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  // Until its intent is whole, the entry has a name that no reader looks at.
  const draft = join(folder, `${id}.new`);
  const handle = await open(draft, 'ax', 0o600);
  const write = async (text: string): Promise<void> => {
    await handle.appendFile(text);
    await handle.datasync();
  };
  try {
    await write(firstLine);
    await rename(draft, join(folder, id + EXTENSION));
  } catch (error) {
    await handle.close();
    throw error;
  }
  await syncFolder(folder);
  // Lines go one after another, and none follows a line that failed half-way.
  let queue = Promise.resolve();
  return {
    append(text) {
      queue = queue.then(() => write(text));
      return queue.catch((error: unknown) => Promise.reject(failure('written', folder, error)));
    },
    close: () => handle.close(),
  };
}

async function list(folder: string): Promise<StoredEntry[]> {
  const names = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return [];
    throw failure('read', folder, error);
  });
  const describe = async (name: string): Promise<StoredEntry> => {
    const file = join(folder, name);
    const { size = 0, mtimeMs = 0 } = (await stat(file).catch(() => undefined)) ?? {};
    return {
      id: name.slice(0, -EXTENSION.length),
      file,
      size,
      modified: mtimeMs,
      read: () => readFile(file, 'utf8'),
    };
  };
  return Promise.all(names.filter((name) => name.endsWith(EXTENSION)).map(describe));
}

/** A file for each entry, with one writer each, so any number of processes share the folder without a lock. */
export function folderStore(folder: string): HistoryStore {
  return {
    create: (id, firstLine) =>
      create(folder, id, firstLine).catch((error: unknown) =>
        Promise.reject(failure('written', folder, error)),
      ),
    list: () => list(folder),
  };
}
