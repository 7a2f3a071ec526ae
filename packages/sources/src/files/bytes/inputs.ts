import { createReadStream } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { compareText, isPassedOver, UserError } from '@taintmap/core';
import { broken } from '../refusals.ts';
import type { Chunks } from './cursor.ts';

export interface Input {
  readonly name: string;
  /** Found in a folder or an archive, where files that hold no Kubernetes objects are to be expected. */
  readonly found?: boolean;
  /** A folder that cannot be listed. Opening it says why. */
  readonly isFolder?: boolean;
  /** A regular file at `name`, which can be read at any offset. */
  readonly isOnDisk?: boolean;
  open(): Chunks;
}

export const STANDARD_INPUT = 'standard input';

const CHUNK_BYTES = 1024 ** 2;

function unreadable(path: string, error: unknown): UserError {
  const { code = 'an unknown error' } = error as NodeJS.ErrnoException;
  return broken(path, undefined, `it cannot be read (${code})`, 'Check that it exists, and its permissions.');
}

function fileInput(path: string, found: boolean, isOnDisk: boolean): Input {
  async function* open(): AsyncGenerator<Buffer> {
    try {
      yield* createReadStream(path, { highWaterMark: CHUNK_BYTES });
    } catch (error) {
      throw unreadable(path, error);
    }
  }
  return { name: path, found, isOnDisk, open };
}

/** `walked` holds the real paths of the folder that was named, and of those that links have led to. */
async function* inputsBelow(folder: string, walked: string[]): AsyncGenerator<Input> {
  let entries;
  try {
    entries = await readdir(folder, { withFileTypes: true });
  } catch (error) {
    const open = (): never => {
      throw unreadable(folder, error);
    };
    yield { name: folder, found: true, isFolder: true, open };
    return;
  }
  for (const entry of entries.toSorted((a, b) => compareText(a.name, b.name))) {
    if (isPassedOver(entry.name)) continue;
    const path = join(folder, entry.name);
    const target = entry.isSymbolicLink() ? await stat(path).catch(() => undefined) : entry;
    if (!target || target.isFile()) yield fileInput(path, true, true);
    else if (entry.isDirectory() || (target.isDirectory() && (await isNew(path, walked))))
      yield* inputsBelow(path, walked);
  }
}

/** A link into a folder that is being read would repeat it, and one above it would lead in a circle. */
async function isNew(folder: string, walked: string[]): Promise<boolean> {
  const real = join(await realpath(folder), sep);
  if (walked.some((each) => each.startsWith(real) || real.startsWith(each))) return false;
  walked.push(real);
  return true;
}

/** The files that a path given to `-f` stands for, in the order of their names. */
export async function* inputsAt(path: string): AsyncGenerator<Input> {
  if (path === '-') {
    yield { name: STANDARD_INPUT, open: () => process.stdin };
    return;
  }
  const entry = await stat(path).catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw unreadable(path, error);
    throw new UserError('not-found', `${path} does not exist.`, 'Check the path that was given to -f.');
  });
  if (entry.isDirectory()) yield* inputsBelow(path, [join(await realpath(path), sep)]);
  else yield fileInput(path, false, entry.isFile());
}
