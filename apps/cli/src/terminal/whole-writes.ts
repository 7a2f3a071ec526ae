import { writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Writable } from 'node:stream';

/**
 * Where standard output is a file, Node writes each chunk once and ignores how much of it was taken, so a disk
 * that fills up raises no error. `writeFileSync` goes on with the rest, and so meets the error.
 */
export function failOnShortWrites(stream: Writable & { readonly fd: number }): void {
  if (stream instanceof Socket) return;
  // oxlint-disable-next-line no-underscore-dangle -- the name is Node's
  stream._write = (chunk: Buffer, _encoding, done) => {
    try {
      writeFileSync(stream.fd, chunk);
    } catch (error) {
      return done(error as Error);
    }
    return done();
  };
}
