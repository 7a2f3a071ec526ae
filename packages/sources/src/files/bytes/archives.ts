import { pipeline, Readable } from 'node:stream';
import { crc32, createGunzip } from 'node:zlib';
import { isPassedOver, UserError } from '@taintmap/core';
import type { Entry, ZipFile } from 'yauzl';
import { formatBytes, LIMITS } from '../limits.ts';
import { broken, FileFault } from '../refusals.ts';
import type { Input } from './inputs.ts';

type Bytes = AsyncIterable<Buffer>;

function damaged(name: string, format: string, error: unknown): UserError {
  if (error instanceof UserError) return error;
  const cause = `the ${format} data is cut short or damaged (${(error as Error).message})`;
  return broken(name, undefined, cause, 'Copy the whole file again.');
}

async function* guarded<T>(name: string, format: string, items: AsyncIterable<T>): AsyncGenerator<T> {
  try {
    yield* items;
  } catch (error) {
    throw damaged(name, format, error);
  }
}

export function gunzipped(name: string, bytes: Bytes): Bytes {
  // A failure reaches the reader of the last stream, so the callback has nothing to do.
  const unpacked = pipeline(Readable.from(bytes), createGunzip({ chunkSize: 256 * 1024 }), () => {});
  return guarded<Buffer>(name, 'gzip', unpacked);
}

function entryName(archive: string, path: string): string {
  return `${archive}/${path.replace(/^\.?\//, '')}`;
}

function isWanted(path: string): boolean {
  return !path.split('/').some(isPassedOver);
}

const TAR_END_BYTES = 512;

async function* untar(name: string, bytes: Bytes): AsyncGenerator<Input> {
  // In the bundle, a CommonJS module that is loaded late has only its default export.
  const { default: tar } = await import('tar-stream');
  let tail = Buffer.alloc(0);
  async function* watched(): Bytes {
    for await (const chunk of bytes) {
      tail = Buffer.concat([tail, chunk.subarray(-TAR_END_BYTES)]).subarray(-TAR_END_BYTES);
      yield chunk;
    }
    // An archive that is cut between two entries shows it only by lacking its closing zeros.
    if (tail.some((byte) => byte !== 0)) throw new Error('its end is missing');
  }
  const archive = tar.extract();
  pipeline(Readable.from(watched()), archive as unknown as NodeJS.WritableStream, () => {});
  for await (const entry of archive) {
    const content = guarded(name, 'tar', entry as AsyncIterable<Buffer>);
    // The entry is handed out without its `return`, since closing it early would end the whole archive.
    const open = (): Bytes => ({ [Symbol.asyncIterator]: () => ({ next: () => content.next() }) });
    if (entry.header.type === 'file' && isWanted(entry.header.name))
      yield { name: entryName(name, entry.header.name), found: true, open };
    while (!(await content.next()).done);
  }
}

export function tarEntries(name: string, bytes: Bytes): AsyncIterable<Input> {
  return guarded(name, 'tar', untar(name, bytes));
}

async function* inflated(zip: ZipFile, entry: Entry): Bytes {
  const stream = await zip.openReadStreamPromise(entry);
  let checksum = 0;
  for await (const chunk of stream as Bytes) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (checksum !== entry.crc32) throw new Error('its checksum is wrong');
}

async function* unzip(name: string, whole: Buffer | undefined): AsyncGenerator<Input> {
  const { default: yauzl } = await import('yauzl');
  const zip = await (whole ? yauzl.fromBufferPromise(whole) : yauzl.openPromise(name));
  for await (const entry of zip.eachEntry()) {
    if (entry.fileName.endsWith('/') || !isWanted(entry.fileName)) continue;
    const path = entryName(name, entry.fileName);
    yield { name: path, found: true, open: () => guarded(path, 'zip', inflated(zip, entry)) };
  }
}

/** Without `whole`, the archive is the file at `name`. */
export function zipEntries(name: string, whole?: Buffer): AsyncIterable<Input> {
  return guarded(name, 'zip', unzip(name, whole));
}

/** All of a zip's bytes, of which there may be at most `room`. */
export async function wholeZip(name: string, bytes: Bytes, room: number): Promise<Buffer> {
  // Pages that are never written take no memory, so this costs only the zip's size, and needs no second copy.
  const whole = Buffer.allocUnsafeSlow(room);
  let size = 0;
  for await (const chunk of bytes) {
    if (size + chunk.length > room) {
      const message = `${name} is over the limit of ${formatBytes(LIMITS.zipBytes)} for a zip that is held in memory.`;
      throw new FileFault('too-large', message, 'Give its path to -f, or pack it with tar.');
    }
    size += chunk.copy(whole, size);
  }
  return whole.subarray(0, size);
}
