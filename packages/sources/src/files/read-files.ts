import { UserError } from '@taintmap/core';
import type { SourceOptions } from '../source.ts';
import { inputsAt, STANDARD_INPUT, type Input } from './bytes/inputs.ts';
import { Unpacker, type TextFile } from './bytes/unpacker.ts';
import { Collection } from './objects/collection.ts';
import { FileObjects } from './objects/file-objects.ts';
import { notObjects } from './refusals.ts';
import { readText } from './text/read-text.ts';

export interface FileOptions extends SourceOptions {
  /** For objects that name none. `default` unless given. */
  readonly namespace?: string;
  /** A lower limit on the unpacked size than the usual one. */
  readonly totalBytes?: number;
}

/** What the user named: one file, or the files of a folder. */
export interface Named {
  readonly name: string;
  readonly inputs: AsyncIterable<Input> | Iterable<Input>;
}

const HEAD_BYTES = 16 * 1024;
const KUBERNETES_KEY = /(^|[\s{,"])(apiVersion|creationTimestamp)"?\s*:/;

async function readFile(collection: Collection, { name, found, cursor }: TextFile): Promise<void> {
  const before = collection.seen;
  await cursor.fill(HEAD_BYTES);
  // A bundle or a repository also holds other JSON and YAML, whose faults are not ours to report.
  const isForeign = found && !KUBERNETES_KEY.test(cursor.bytes.toString('latin1', 0, HEAD_BYTES));
  try {
    await readText(name, cursor, new FileObjects(name, found, collection));
  } catch (error) {
    const isItsOwnFault = error instanceof UserError && error.code === 'invalid-input';
    if (!isForeign || !isItsOwnFault || collection.seen > before) throw error;
  }
  collection.counts[collection.seen > before ? 'files' : 'otherFiles']++;
}

export function namedPaths(paths: readonly string[]): Named[] {
  return [...new Set(paths)].map((path) => ({
    name: path === '-' ? STANDARD_INPUT : path,
    inputs: inputsAt(path),
  }));
}

/** Reads everything, or rejects with a `UserError`. */
export async function readFiles(named: readonly Named[], options: FileOptions): Promise<Collection> {
  const collection = new Collection(options.namespace ?? 'default');
  const unpacker = new Unpacker({
    totalBytes: options.totalBytes,
    onText: (file) => readFile(collection, file),
    onOtherFile: () => void collection.counts.otherFiles++,
  });
  for (const { name, inputs } of named) {
    const before = collection.seen;
    for await (const input of inputs) await unpacker.read(input);
    if (collection.seen > before) continue;
    const complaint =
      collection.complaints
        .at(-1)
        ?.replace(/^.*? holds /, ', only ')
        .replace(/\.$/, '') ?? '';
    throw notObjects(name, `holds no Kubernetes objects${complaint}`);
  }
  return collection;
}
