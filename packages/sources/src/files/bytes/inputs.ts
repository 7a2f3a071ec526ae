import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { compareText, UserError } from '@taintmap/core';
import type { Chunks } from './cursor.ts';

export interface Input {
  readonly name: string;
  /** Found in a folder or an archive, where files that hold no Kubernetes objects are to be expected. */
  readonly found?: boolean;
  open(): Chunks;
}

export const STANDARD_INPUT = 'standard input';

const CHUNK_BYTES = 1024 ** 2;

function unreadable(path: string, error: unknown): UserError {
  const { code, message } = error as NodeJS.ErrnoException;
  return code === 'ENOENT'
    ? new UserError('not-found', `${path} does not exist.`, 'Check the path that was given to -f.')
    : new UserError(
        'invalid-input',
        `${path} cannot be read: ${message}`,
        'Check the file and its permissions.',
      );
}

function fileInput(path: string, found: boolean): Input {
  async function* open(): AsyncGenerator<Buffer> {
    try {
      yield* createReadStream(path, { highWaterMark: CHUNK_BYTES });
    } catch (error) {
      throw unreadable(path, error);
    }
  }
  return { name: path, found, open };
}

async function* inputsBelow(folder: string): AsyncGenerator<Input> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    throw unreadable(folder, error);
  });
  for (const entry of entries.toSorted((a, b) => compareText(a.name, b.name))) {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    const path = join(folder, entry.name);
    // A link to a folder is not followed, because it could lead in a circle.
    const target = entry.isSymbolicLink() ? await stat(path).catch(() => undefined) : entry;
    if (entry.isDirectory()) yield* inputsBelow(path);
    else if (target?.isFile()) yield fileInput(path, true);
  }
}

/** The files that a path given to `-f` stands for, in the order of their names. */
export async function* inputsAt(path: string): AsyncGenerator<Input> {
  if (path === '-') {
    yield { name: STANDARD_INPUT, open: () => process.stdin };
    return;
  }
  const entry = await stat(path).catch((error: unknown) => {
    throw unreadable(path, error);
  });
  if (entry.isDirectory()) yield* inputsBelow(path);
  else yield fileInput(path, false);
}
