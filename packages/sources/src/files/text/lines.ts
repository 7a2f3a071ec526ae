import type { Cursor } from '../bytes/cursor.ts';
import { LIMITS } from '../limits.ts';
import { objectTooLarge } from '../refusals.ts';

const NEWLINE = 0x0a;
const SPACE = 0x20;
const PEEK_BYTES = 512;

export function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** A text file, read by lines, that knows which line it has reached. */
export class Lines {
  readonly file: string;
  readonly cursor: Cursor;
  line = 1;
  #length = 0;

  constructor(file: string, cursor: Cursor) {
    this.file = file;
    this.cursor = cursor;
  }

  /** The start of what follows, which may run over several lines. Empty at the end of the file. */
  async peek(): Promise<string> {
    if (this.cursor.bytes.length < PEEK_BYTES) await this.cursor.fill(PEEK_BYTES);
    return this.cursor.bytes.toString('utf8', 0, PEEK_BYTES);
  }

  /** Consumes whole lines of white space. */
  async skipBlank(): Promise<void> {
    while (await this.cursor.fill()) {
      const { bytes } = this.cursor;
      let [at, consumed] = [0, 0];
      for (; at < bytes.length && bytes[at]! <= SPACE; at++) {
        if (bytes[at] !== NEWLINE) continue;
        consumed = at + 1;
        this.line++;
      }
      this.cursor.take(consumed);
      if (at < bytes.length || consumed === 0) return;
    }
  }

  /** The next line with its end, if all of it has arrived. It spares a long file a promise for each line. */
  arrived(): string | undefined {
    const { bytes } = this.cursor;
    this.#length = bytes.indexOf(NEWLINE) + 1;
    return this.#length > 0 ? bytes.toString('utf8', 0, this.#length) : undefined;
  }

  /** The next line with its end. Empty at the end of the file. */
  async next(): Promise<string> {
    for (;;) {
      const line = this.arrived();
      if (line !== undefined) return line;
      const { length } = this.cursor.bytes;
      if (length > LIMITS.objectBytes) throw objectTooLarge(this.file, this.line);
      await this.cursor.fill(length * 2 + 1);
      if (this.cursor.bytes.length > length) continue;
      this.#length = length;
      return this.cursor.bytes.toString();
    }
  }

  /** Consumes the line that `arrived` or `next` has just given. */
  advance(): void {
    this.cursor.bytes = this.cursor.bytes.subarray(this.#length);
    this.line++;
  }

  async take(): Promise<string> {
    const line = await this.next();
    this.advance();
    return line;
  }

  /** Consumes everything up to and including `marker`. Tells whether it was there. */
  async skipPast(marker: string): Promise<boolean> {
    for (;;) {
      const hasMore = await this.cursor.fill(marker.length * 2);
      const at = this.cursor.bytes.indexOf(marker);
      const kept = hasMore ? marker.length : 0;
      const skipped = this.cursor.take(at >= 0 ? at + marker.length : this.cursor.bytes.length - kept);
      this.line += countLines(skipped.toString('latin1'));
      if (at >= 0 || !hasMore) return at >= 0;
    }
  }
}
