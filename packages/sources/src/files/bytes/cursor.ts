const EMPTY: Buffer = Buffer.alloc(0);

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

async function* buffersOf(chunks: Chunks): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) yield Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
}

/** A stream of bytes that can be looked at before it is consumed. */
export class Cursor {
  readonly #chunks: AsyncGenerator<Buffer>;
  /** Read, and not yet consumed. */
  bytes = EMPTY;
  /** The stream has thrown, so what follows `bytes` is lost. */
  hasFailed = false;

  constructor(chunks: Chunks) {
    this.#chunks = buffersOf(chunks);
  }

  /** Reads until `bytes` has this many, or the stream ends. Tells whether it has them. */
  async fill(count = 1): Promise<boolean> {
    const parts = this.bytes.length > 0 ? [this.bytes] : [];
    let { length } = this.bytes;
    while (length < count) {
      const next = await this.#chunks.next().catch((error: unknown) => {
        this.hasFailed = true;
        throw error;
      });
      if (next.done) break;
      parts.push(next.value);
      length += next.value.length;
    }
    this.bytes = parts.length > 1 ? Buffer.concat(parts) : (parts[0] ?? EMPTY);
    return length >= count;
  }

  take(count: number): Buffer {
    const taken = this.bytes.subarray(0, count);
    this.bytes = this.bytes.subarray(count);
    return taken;
  }

  /** Puts back what was taken. */
  restore(taken: readonly Buffer[]): void {
    this.bytes = Buffer.concat([...taken, this.bytes]);
  }

  async *rest(): AsyncGenerator<Buffer> {
    while (await this.fill()) yield this.take(this.bytes.length);
  }

  async close(): Promise<void> {
    await this.#chunks.return(undefined);
  }
}
