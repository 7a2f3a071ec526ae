import { pipeline, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { crc32, createGunzip } from 'node:zlib';
import { UserError } from '@taintmap/core';
import type { Entry, Options, ZipFile } from 'yauzl';
import { formatBytes, LIMITS } from '../limits.ts';
import { broken } from '../refusals.ts';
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
    if (entry.header.type === 'file') yield { name: entryName(name, entry.header.name), found: true, open };
    while (!(await content.next()).done);
  }
}

export function tarEntries(name: string, bytes: Bytes): AsyncIterable<Input> {
  return guarded(name, 'tar', untar(name, bytes));
}

async function* withinZipLimit(name: string, bytes: Bytes): Bytes {
  let size = 0;
  for await (const chunk of bytes) {
    if ((size += chunk.length) > LIMITS.zipBytes) {
      const message = `${name} is over the limit of ${formatBytes(LIMITS.zipBytes)} for a zip file.`;
      throw new UserError('too-large', message, 'Unpack it, and give the folder instead.');
    }
    yield chunk;
  }
}

function listEntries(zip: ZipFile): Promise<Entry[]> {
  const entries: Entry[] = [];
  return new Promise((resolve, reject) => {
    zip.on('entry', (entry: Entry) => entries.push(entry));
    zip.on('end', () => resolve(entries)).on('error', reject);
  });
}

async function* inflated(zip: ZipFile, entry: Entry): Bytes {
  const stream = await promisify<Entry, Readable>(zip.openReadStream.bind(zip))(entry);
  let checksum = 0;
  for await (const chunk of stream as Bytes) {
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (checksum !== entry.crc32) throw new Error('its checksum is wrong');
}

async function* unzip(name: string, bytes: Bytes): AsyncGenerator<Input> {
  const { default: yauzl } = await import('yauzl');
  const whole = await buffer(withinZipLimit(name, bytes));
  const zip = await promisify<Buffer, Options, ZipFile>(yauzl.fromBuffer)(whole, {});
  for (const entry of await listEntries(zip)) {
    if (entry.fileName.endsWith('/')) continue;
    const path = entryName(name, entry.fileName);
    yield { name: path, found: true, open: () => guarded(path, 'zip', inflated(zip, entry)) };
  }
}

export function zipEntries(name: string, bytes: Bytes): AsyncIterable<Input> {
  return guarded(name, 'zip', unzip(name, bytes));
}
