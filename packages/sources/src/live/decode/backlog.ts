/** etcd holds no object near this size, so a longer one is a broken stream. */
export const MOST_OBJECT_BYTES = 64 << 20;

/** The bytes of a stream that have come and are not yet used, side by side in one buffer that is reused. */
export class Backlog {
  bytes: Buffer = Buffer.allocUnsafeSlow(0);
  start = 0;
  end = 0;

  get length(): number {
    return this.end - this.start;
  }

  append(chunk: Buffer): void {
    if (this.end + chunk.length > this.bytes.length) {
      const needed = this.length + chunk.length;
      if (needed > MOST_OBJECT_BYTES) throw new Error('an object in it is far too long');
      const room = 2 * needed > this.bytes.length ? Buffer.allocUnsafeSlow(4 * needed) : this.bytes;
      this.end = this.bytes.copy(room, 0, this.start, this.end);
      this.start = 0;
      this.bytes = room;
    }
    this.bytes.set(chunk, this.end);
    this.end += chunk.length;
  }
}
