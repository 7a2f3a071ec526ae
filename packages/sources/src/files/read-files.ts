import type { SourceOptions } from '../source.ts';
import { Cursor } from './bytes/cursor.ts';
import { inputsAt, STANDARD_INPUT, type Input } from './bytes/inputs.ts';
import { Unpacker, type TextFile } from './bytes/unpacker.ts';
import { Clues, unseenContents } from './objects/clues.ts';
import { Collection } from './objects/collection.ts';
import { FileObjects } from './objects/file-objects.ts';
import { FileFault, notObjects } from './refusals.ts';
import { readText } from './text/read-text.ts';

export interface FileOptions extends SourceOptions {
  /** For objects that name none. `default` unless given. */
  readonly namespace?: string;
  /** A lower limit on the unpacked size than the usual one. */
  readonly totalBytes?: number;
  /** They stand in for a live cluster under other files, so their objects have no `origin`. */
  readonly isBase?: boolean;
  /** Sees each object whole, with the records that were made of it. */
  readonly onObject?: Collection['onObject'];
}

/** What the user named: one file, or the files of a folder. */
export interface Named {
  readonly name: string;
  readonly inputs: AsyncIterable<Input> | Iterable<Input>;
}

/** A file gives all of its objects or none. */
async function readWhole(collection: Collection, { name, found, cursor }: TextFile): Promise<void> {
  const own = new Collection(collection.namespace, collection);
  await readText(name, cursor, new FileObjects(name, found, own));
  collection.absorb(own);
}

async function readOrSkip(collection: Collection, file: TextFile): Promise<void> {
  const clues = new Clues();
  const cursor = new Cursor(clues.watch(file.cursor.rest()));
  try {
    await readWhole(collection, { ...file, cursor });
  } catch (fault) {
    // Where the bytes themselves fail, the rest of the text cannot be seen.
    if (!(fault instanceof FileFault) || cursor.hasFailed) throw fault;
    while (await cursor.fill()) cursor.take(Infinity);
    collection.unread.push({ file: file.name, fault, ...clues.contents(file.name, fault) });
  }
}

export function namedPaths(paths: readonly string[]): Named[] {
  return [...new Set(paths)].map((path) => ({
    name: path === '-' ? STANDARD_INPUT : path,
    inputs: inputsAt(path),
  }));
}

/** Rejects with a `UserError`, unless the fault lies in single files of a folder or an archive that holds others. */
export async function readFiles(named: readonly Named[], options: FileOptions): Promise<Collection> {
  const collection = new Collection(options.namespace ?? 'default');
  collection.onObject = options.onObject;
  const unpacker = new Unpacker({
    totalBytes: options.totalBytes,
    onText: (file) => (file.found ? readOrSkip : readWhole)(collection, file),
    onOtherFile: () => void collection.counts.otherFiles++,
    onFault: (file, fault) => void collection.unread.push({ file, fault, ...unseenContents(file) }),
  });
  for (const { name, inputs } of named) {
    const before = { seen: collection.seen, unread: collection.unread.length };
    for await (const input of inputs) await unpacker.read(input);
    if (collection.seen > before.seen) continue;
    const unread = collection.unread.slice(before.unread);
    const worst = unread.find(({ mayHoldWorkload }) => mayHoldWorkload) ?? unread[0];
    if (worst) throw worst.fault;
    const complaint =
      collection.complaints
        .at(-1)
        ?.replace(/^.*? holds /, ', only ')
        .replace(/\.$/, '') ?? '';
    throw notObjects(name, `holds no Kubernetes objects${complaint}`);
  }
  return collection;
}
