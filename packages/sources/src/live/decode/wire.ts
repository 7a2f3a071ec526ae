const VARINT = 0;
const BYTES = 2;
const FIXED_64 = 1;
const FIXED_32 = 5;

/** Steps through the fields of a protobuf message in place, allocating nothing. */
export class Cursor {
  bytes: Buffer = Buffer.alloc(0);
  /** Of the field that `next` found. */
  number = 0;
  /** Where its value starts, after any length. */
  start = 0;
  /** Where it ends, and the next field starts. */
  end = 0;

  #varint(): number {
    const { bytes } = this;
    let byte = bytes[this.end++] ?? 0;
    if (byte < 0x80) return byte;
    let value = byte & 0x7f;
    for (let scale = 0x80; byte >= 0x80; scale *= 0x80) {
      byte = bytes[this.end++] ?? 0;
      value += (byte & 0x7f) * scale;
    }
    return value;
  }

  /** Reads the head of the field at `position`, whose end may lie beyond the bytes that have come so far. */
  peek(position: number): void {
    this.end = position;
    const tag = this.#varint();
    this.number = tag >>> 3;
    const wireType = tag & 7;
    if (wireType === BYTES) {
      const length = this.#varint();
      this.start = this.end;
      this.end += length;
      return;
    }
    this.start = this.end;
    if (wireType === VARINT) this.#varint();
    else if (wireType === FIXED_64) this.end += 8;
    else if (wireType === FIXED_32) this.end += 4;
    else throw new Error('it is not valid protobuf');
  }

  /** Reads the field at `position` of a message that ends at `limit`, and gives the position of the next. */
  next(position: number, limit: number): number {
    const tag = this.bytes[position] ?? 0x80;
    const size = this.bytes[position + 1] ?? 0x80;
    // Nearly every field is a short string or message with a low number, whose head is two bytes.
    if ((tag & 0x87) === BYTES && size < 0x80) {
      this.number = tag >> 3;
      this.start = position + 2;
      this.end = position + 2 + size;
    } else this.peek(position);
    if (!(this.end <= limit)) throw new Error('a protobuf field overruns its message');
    return this.end;
  }

  /** Moves to a field of the message between two positions. False when it has none of that number. */
  find(number: number, start: number, limit: number): boolean {
    for (let position = start; position < limit;) {
      position = this.next(position, limit);
      if (this.number === number) return true;
    }
    return false;
  }

  /** A copy: it keeps no hold on the bytes. */
  text(): string {
    // With no encoding named, Node goes straight to UTF-8.
    return this.bytes.toString(undefined, this.start, this.end);
  }

  integer(): number {
    const { start, end } = this;
    // Seven bytes hold 49 bits. Anything longer, such as a negative number, needs exact arithmetic.
    if (end - start <= 7) {
      this.end = start;
      return this.#varint();
    }
    let value = 0n;
    for (let index = end - 1; index >= start; index--)
      value = (value << 7n) | BigInt((this.bytes[index] ?? 0) & 0x7f);
    return Number(BigInt.asIntN(64, value));
  }
}
