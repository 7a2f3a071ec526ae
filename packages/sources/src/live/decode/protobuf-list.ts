import { Backlog } from './backlog.ts';
import { CONTENT_FIELD, hasMagic, MAGIC_LENGTH } from './envelope.ts';
import type { ItemDecoder } from './item-decoder.ts';
import { CutShort, type ListListener, type ListMeta } from './streams.ts';
import { Cursor } from './wire.ts';

const [LIST_META, LIST_ITEM] = [1, 2];
const [META_VERSION, META_CONTINUE] = [2, 3];
/** A tag and a length, at their longest. */
const MOST_HEAD = 12;

/** Decodes a list's items as their bytes arrive, holding one at a time. */
export class ProtobufList {
  readonly #decode: ItemDecoder;
  readonly #listener: ListListener;
  readonly #backlog = new Backlog();
  readonly #cursor = new Cursor();
  #meta: ListMeta = { resourceVersion: '', continueToken: '' };
  #hasMagic = false;
  /** The bytes of the list that are still to be read. Undefined until the envelope reaches it. */
  #left: number | undefined;

  constructor(decode: ItemDecoder, listener: ListListener) {
    this.#decode = decode;
    this.#listener = listener;
  }

  push(chunk: Buffer): void {
    if (this.#left === 0) return;
    this.#backlog.append(chunk);
    this.#drain(MOST_HEAD);
  }

  end(): void {
    this.#drain(1);
    if (this.#left !== 0) throw new CutShort();
    this.#listener.done(this.#meta);
  }

  #drain(least: number): void {
    const backlog = this.#backlog;
    const cursor = this.#cursor;
    cursor.bytes = backlog.bytes;
    while (this.#left !== 0 && backlog.length >= least) {
      if (!this.#hasMagic) {
        if (!hasMagic(backlog.bytes, backlog.start))
          throw new Error('it is not a Kubernetes list in protobuf');
        this.#hasMagic = true;
        backlog.start += MAGIC_LENGTH;
        continue;
      }
      cursor.peek(backlog.start);
      const { number, start, end } = cursor;
      if (this.#left === undefined && number === CONTENT_FIELD && start <= backlog.end) {
        this.#left = end - start;
        backlog.start = start;
        continue;
      }
      if (!(end <= backlog.end)) return;
      if (this.#left !== undefined) {
        this.#left -= end - backlog.start;
        if (number === LIST_ITEM) this.#listener.item(this.#decode(cursor, start, end));
        else if (number === LIST_META) this.#readMeta(start, end);
      }
      backlog.start = end;
    }
  }

  #readMeta(start: number, end: number): void {
    const field = (number: number): string =>
      this.#cursor.find(number, start, end) ? this.#cursor.text() : '';
    this.#meta = { resourceVersion: field(META_VERSION), continueToken: field(META_CONTINUE) };
  }
}
