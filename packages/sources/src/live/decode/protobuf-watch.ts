import { Backlog } from './backlog.ts';
import { decodeStatus, openEnvelope } from './envelope.ts';
import type { ItemDecoder } from './item-decoder.ts';
import { CutShort, type WatchListener } from './streams.ts';
import { Cursor } from './wire.ts';

const FRAME_HEAD = 4;
const [EVENT_TYPE, EVENT_OBJECT, OBJECT_BYTES] = [1, 2, 1];
const [METADATA, RESOURCE_VERSION] = [1, 6];

/** Decodes a watch: frames that each hold a length and then an event, whose object is in an envelope. */
export class ProtobufWatch {
  readonly #decode: ItemDecoder;
  readonly #listener: WatchListener;
  readonly #backlog = new Backlog();
  readonly #cursor = new Cursor();

  constructor(decode: ItemDecoder, listener: WatchListener) {
    this.#decode = decode;
    this.#listener = listener;
  }

  push(chunk: Buffer): void {
    const backlog = this.#backlog;
    backlog.append(chunk);
    this.#cursor.bytes = backlog.bytes;
    while (backlog.length >= FRAME_HEAD) {
      const start = backlog.start + FRAME_HEAD;
      const end = start + backlog.bytes.readUInt32BE(backlog.start);
      if (end > backlog.end) return;
      backlog.start = end;
      this.#readEvent(start, end);
    }
  }

  end(): void {
    if (this.#backlog.length > 0) throw new CutShort();
  }

  #readEvent(from: number, to: number): void {
    const cursor = this.#cursor;
    const type = cursor.find(EVENT_TYPE, from, to) ? cursor.text() : '';
    if (!cursor.find(EVENT_OBJECT, from, to) || !cursor.find(OBJECT_BYTES, cursor.start, cursor.end))
      throw new Error('a watch event has no object');
    openEnvelope(cursor, cursor.start, cursor.end);
    const { start, end } = cursor;
    if (type === 'ERROR') return this.#listener.error(decodeStatus(cursor, start, end));
    const hasVersion =
      cursor.find(METADATA, start, end) && cursor.find(RESOURCE_VERSION, cursor.start, cursor.end);
    const version = hasVersion ? cursor.text() : '';
    return this.#listener.event(type, this.#decode(cursor, start, end), version);
  }
}
