import { stat } from 'node:fs/promises';
import { formatCount, mayHoldObjects } from '@taintmap/core';
import { formatBytes, LIMITS } from '../limits.ts';
import { FileFault, notObjects, overLimit } from '../refusals.ts';
import { gunzipped, tarEntries, wholeZip, zipEntries } from './archives.ts';
import { Cursor, type Chunks } from './cursor.ts';
import type { Input } from './inputs.ts';

export interface TextFile {
  readonly name: string;
  readonly found: boolean;
  /** UTF-8, with no byte-order mark. */
  readonly cursor: Cursor;
}

export interface UnpackerOptions {
  readonly onText: (file: TextFile) => Promise<void>;
  readonly onOtherFile: () => void;
  /** For a file of a folder or an archive that could not be opened, so that nothing is known of its text. */
  readonly onFault: (name: string, fault: FileFault) => void;
  readonly totalBytes?: number;
}

const HEAD_BYTES = 512;
/** What macOS adds to an archive beside each file. */
const RESOURCE_FORK = /(^|\/)\._[^/]*$/;

function startsWith(bytes: Buffer, ...magic: number[]): boolean {
  return magic.every((byte, index) => bytes[index] === byte);
}

async function* transcoded(bytes: AsyncIterable<Buffer>, encoding: string): AsyncGenerator<Buffer> {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of bytes) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  yield Buffer.from(decoder.decode());
}

function asUtf8(cursor: Cursor): Cursor {
  if (startsWith(cursor.bytes, 0xff, 0xfe)) return new Cursor(transcoded(cursor.rest(), 'utf-16le'));
  if (startsWith(cursor.bytes, 0xfe, 0xff)) return new Cursor(transcoded(cursor.rest(), 'utf-16be'));
  return cursor;
}

/** Opens gzip, tar and zip in memory, by their first bytes, down to the text files in them. */
export class Unpacker {
  readonly #options: UnpackerOptions;
  #packedBytes = 0;
  /** By the number of wrappers around them, so that no byte counts twice. */
  readonly #unpackedBytes: number[] = [];
  #files = 0;
  #heldBytes = 0;

  constructor(options: UnpackerOptions) {
    this.#options = options;
  }

  async read(input: Input, depth = 0): Promise<void> {
    const { name, found = false } = input;
    if (++this.#files > LIMITS.files) {
      throw overLimit(name, `there are over ${formatCount(LIMITS.files)} files`);
    }
    const isOther = !input.isFolder && (!mayHoldObjects(name) || RESOURCE_FORK.test(name));
    if (found && isOther) return this.#options.onOtherFile();
    try {
      await this.#open(input, input.open(), depth);
    } catch (error) {
      if (!found || !(error instanceof FileFault)) throw error;
      this.#options.onFault(name, error);
    }
  }

  async *#counted(name: string, chunks: Chunks, depth: number): AsyncGenerator<Uint8Array> {
    const most = this.#options.totalBytes ?? LIMITS.totalBytes;
    for await (const chunk of chunks) {
      if (depth === 0) this.#packedBytes += chunk.length;
      const bytes = (this.#unpackedBytes[depth] = (this.#unpackedBytes[depth] ?? 0) + chunk.length);
      if (bytes > most) throw overLimit(name, `the input is over the limit of ${formatBytes(most)}`);
      if (bytes > LIMITS.ratioFromBytes && bytes > this.#packedBytes * LIMITS.unpackRatio) {
        throw overLimit(name, `it unpacks to over the limit of ${LIMITS.unpackRatio} times its size`);
      }
      yield chunk;
    }
  }

  async #open(input: Input, chunks: Chunks, depth: number): Promise<void> {
    const { name, found = false } = input;
    if (depth > LIMITS.archiveDepth) {
      throw overLimit(name, `archives are nested over the limit of ${LIMITS.archiveDepth} deep`);
    }
    const cursor = new Cursor(this.#counted(name, chunks, depth));
    try {
      await cursor.fill(HEAD_BYTES);
      const head = cursor.bytes;
      if (startsWith(head, 0x1f, 0x8b))
        await this.#open({ ...input, isOnDisk: false }, gunzipped(name, cursor.rest()), depth + 1);
      else if (startsWith(head, 0x50, 0x4b, 3, 4)) await this.#readZip(input, cursor, depth);
      else if (head.toString('latin1', 257, 262) === 'ustar' && head.subarray(0, HEAD_BYTES).includes(0))
        await this.#readAll(tarEntries(name, cursor.rest()), depth);
      else await this.#readText({ name, found, cursor: asUtf8(cursor) });
    } finally {
      await cursor.close();
    }
  }

  async #readZip({ name, isOnDisk }: Input, cursor: Cursor, depth: number): Promise<void> {
    if (isOnDisk) {
      this.#packedBytes += (await stat(name)).size - cursor.bytes.length;
      return this.#readAll(zipEntries(name), depth);
    }
    const whole = await wholeZip(name, cursor.rest(), LIMITS.zipBytes - this.#heldBytes);
    this.#heldBytes += whole.length;
    try {
      await this.#readAll(zipEntries(name, whole), depth);
    } finally {
      this.#heldBytes -= whole.length;
    }
  }

  async #readAll(entries: AsyncIterable<Input>, depth: number): Promise<void> {
    for await (const entry of entries) await this.read(entry, depth + 1);
  }

  async #readText(file: TextFile): Promise<void> {
    await file.cursor.fill(HEAD_BYTES);
    if (!file.cursor.bytes.subarray(0, HEAD_BYTES).includes(0)) return this.#options.onText(file);
    throw notObjects(file.name, 'is not text, gzip, tar or zip');
  }
}
