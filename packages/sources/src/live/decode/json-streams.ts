import { isObject, project, type ProjectOptions } from '@taintmap/core';
import { ItemSplitter } from '../../json/index.ts';
import { Backlog, MOST_OBJECT_BYTES } from './backlog.ts';
import { readStatus } from './envelope.ts';
import { CutShort, type ListListener, type WatchListener } from './streams.ts';

const NEWLINE = 0x0a;

function metadataText(object: unknown, field: string): string {
  const value = isObject(object) && isObject(object.metadata) ? object.metadata[field] : undefined;
  return typeof value === 'string' ? value : '';
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes the text, which may hold a pod's environment.
    throw new Error('it is not JSON');
  }
}

/** Parses a list item by item, for custom resources and for servers that do not speak protobuf. */
export class JsonList {
  readonly #listener: ListListener;
  readonly #splitter: ItemSplitter;
  #isWhole = false;

  constructor(options: ProjectOptions, listener: ListListener) {
    this.#listener = listener;
    this.#splitter = new ItemSplitter({
      onItem: (text) => listener.item(project(parse(text), options)),
      maxBytes: MOST_OBJECT_BYTES,
    });
  }

  push(chunk: Buffer): void {
    this.#isWhole ||= this.#splitter.push(chunk) >= 0;
  }

  end(): void {
    if (!this.#isWhole) throw new CutShort();
    const list = parse(this.#splitter.envelope);
    // Taking any other answer for an empty list would delete every record.
    if (!isObject(list) || !('items' in list)) throw new Error('it is not a list');
    this.#listener.done({
      resourceVersion: metadataText(list, 'resourceVersion'),
      continueToken: metadataText(list, 'continue'),
    });
  }
}

/** Parses a watch that has one event on each line. */
export class JsonWatch {
  readonly #options: ProjectOptions;
  readonly #listener: WatchListener;
  readonly #backlog = new Backlog();

  constructor(options: ProjectOptions, listener: WatchListener) {
    this.#options = options;
    this.#listener = listener;
  }

  push(chunk: Buffer): void {
    const backlog = this.#backlog;
    backlog.append(chunk);
    const offset = backlog.end - chunk.length;
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) {
      const line = backlog.bytes.toString('utf8', backlog.start, offset + at);
      backlog.start = offset + at + 1;
      if (line.trim() !== '') this.#readEvent(parse(line));
    }
  }

  end(): void {
    if (this.#backlog.length > 0) throw new CutShort();
  }

  #readEvent(event: unknown): void {
    if (!isObject(event) || typeof event.type !== 'string') throw new Error('it is not a watch event');
    const { type, object } = event;
    if (type === 'ERROR') this.#listener.error(readStatus(object));
    else this.#listener.event(type, project(object, this.#options), metadataText(object, 'resourceVersion'));
  }
}
