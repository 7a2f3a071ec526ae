export interface SplitterOptions {
  /** Called with the text of each entry of `items`, or of a top-level array, and the line on which it starts. */
  readonly onItem: (text: string, line: number) => void;
  readonly firstLine?: number;
  readonly maxDepth?: number;
  /** For one item, and for what is left around the items. */
  readonly maxBytes?: number;
}

export class SplitError extends Error {
  override readonly name = 'SplitError';
  readonly fault: 'syntax' | 'too-deep' | 'too-large';
  readonly line: number;

  constructor(fault: SplitError['fault'], line: number, message: string) {
    super(message);
    this.fault = fault;
    this.line = line;
  }
}

const NEWLINE = 0x0a;
const SPACE = 0x20;
const QUOTE = 0x22;
const COMMA = 0x2c;
const OPEN_LIST = 0x5b;
const BACKSLASH = 0x5c;
const CLOSE_LIST = 0x5d;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;
const ITEMS_KEY = /[{,]\s*"items"\s*:\s*\[$/;

/**
 * Splits one JSON object or array into its items as the bytes arrive, so that a list of any size can be read.
 * It only finds the borders: `JSON.parse` checks each item, and the envelope that is left around them.
 */
export class ItemSplitter {
  readonly #options: SplitterOptions;
  readonly #envelope: Buffer[] = [];
  #item: Buffer[] = [];
  #envelopeBytes = 0;
  #itemBytes = 0;
  #itemLine = 0;
  #line: number;
  #depth = 0;
  /** The depth between items, or 0 outside the list. */
  #listDepth = 0;
  #last: 'opening' | 'item' | 'comma' = 'opening';
  #inItem = false;
  #inString = false;
  #isEscaped = false;

  constructor(options: SplitterOptions) {
    this.#options = options;
    this.#line = options.firstLine ?? 1;
  }

  /** The line that has been reached. */
  get line(): number {
    return this.#line;
  }

  /** The value's text so far, with its list of items left empty. */
  get envelope(): string {
    return Buffer.concat(this.#envelope).toString();
  }

  /** Returns the offset just past the value's end, or -1 when it needs more. Throws `SplitError`. */
  push(chunk: Buffer): number {
    let at = 0;
    while (at < chunk.length) {
      if (this.#inItem) at = this.#readItem(chunk, at);
      else if (this.#listDepth > 0) at = this.#readGap(chunk, at);
      else {
        at = this.#readEnvelope(chunk, at);
        if (this.#depth === 0 && !this.#inString && chunk[at - 1]! > SPACE) return at;
      }
    }
    return -1;
  }

  /** Stops after the bracket that brings the depth down to `floor`, or after a `[` that brings it to `stopAt` or less. */
  #scan(chunk: Buffer, from: number, floor: number, stopAt: number): number {
    const { length } = chunk;
    const maxDepth = this.#options.maxDepth ?? Infinity;
    let depth = this.#depth;
    let line = this.#line;
    let inString = this.#inString;
    let at = this.#isEscaped ? from + 1 : from;
    while (at < length) {
      let byte = chunk[at++]!;
      if (inString) {
        while (byte > QUOTE && byte !== BACKSLASH && at < length) byte = chunk[at++]!;
        if (byte === QUOTE) inString = false;
        else if (byte === BACKSLASH) at++;
        else if (byte === NEWLINE) throw new SplitError('syntax', line, 'a string is not closed');
      } else if (byte === SPACE) {
        while (at < length && chunk[at] === SPACE) at++;
      } else if (byte === QUOTE) inString = true;
      else if (byte === NEWLINE) line++;
      else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
        if (++depth > maxDepth) throw new SplitError('too-deep', line, 'it is nested too deeply');
        if (byte === OPEN_LIST && depth <= stopAt) break;
      } else if ((byte === CLOSE_OBJECT || byte === CLOSE_LIST) && --depth <= floor) break;
    }
    this.#depth = depth;
    this.#line = line;
    this.#inString = inString;
    this.#isEscaped = at > length;
    return Math.min(at, length);
  }

  #checkSize(bytes: number, line: number): void {
    if (bytes > (this.#options.maxBytes ?? Infinity))
      throw new SplitError('too-large', line, 'one object is too large');
  }

  #readEnvelope(chunk: Buffer, from: number): number {
    const end = this.#scan(chunk, from, 0, 2);
    this.#envelope.push(chunk.subarray(from, end));
    this.#checkSize((this.#envelopeBytes += end - from), this.#options.firstLine ?? 1);
    if (chunk[end - 1] === OPEN_LIST && !this.#inString && this.#opensItems()) {
      this.#listDepth = this.#depth;
      this.#last = 'opening';
    }
    return end;
  }

  #opensItems(): boolean {
    if (this.#depth !== 2) return this.#depth === 1;
    const tail = this.#envelope
      .slice(-64)
      .map((part) => part.toString('latin1', Math.max(0, part.length - 64)));
    return ITEMS_KEY.test(tail.join(''));
  }

  #readGap(chunk: Buffer, from: number): number {
    for (let at = from; at < chunk.length; at++) {
      const byte = chunk[at]!;
      if (byte === NEWLINE) this.#line++;
      else if (byte <= SPACE) continue;
      else if (byte === COMMA && this.#last === 'item') this.#last = 'comma';
      else if (byte === CLOSE_LIST && this.#last !== 'comma') {
        this.#listDepth = 0;
        return at;
      } else if (byte === OPEN_OBJECT && this.#last !== 'item') {
        this.#inItem = true;
        this.#itemLine = this.#line;
        return at;
      } else if (this.#last === 'opening') {
        // Not a list of objects, so it stays in the envelope.
        this.#listDepth = 0;
        return at;
      } else {
        const wanted = this.#last === 'item' ? "',' or ']'" : 'an object';
        throw new SplitError('syntax', this.#line, `expected ${wanted} in the list of items`);
      }
    }
    return chunk.length;
  }

  #readItem(chunk: Buffer, from: number): number {
    const end = this.#scan(chunk, from, this.#listDepth, 0);
    this.#item.push(chunk.subarray(from, end));
    this.#checkSize((this.#itemBytes += end - from), this.#itemLine);
    if (this.#depth > this.#listDepth) return end;
    const bytes = this.#item.length === 1 ? this.#item[0]! : Buffer.concat(this.#item);
    this.#item = [];
    this.#itemBytes = 0;
    this.#inItem = false;
    this.#last = 'item';
    this.#options.onItem(bytes.toString(), this.#itemLine);
    return end;
  }
}
