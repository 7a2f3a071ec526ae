import type { Layout } from './layout.ts';
import type { Cursor } from './wire.ts';

// Neither byte can start a field, since no field has the number 0.
const OPEN = 0;
const CLOSE = 1;

/** Makes text that is equal for two messages only if every field of a layout is. It is exact, not a hash. */
export class Fingerprinter {
  #kept = Buffer.allocUnsafeSlow(1 << 14);

  of(cursor: Cursor, layout: Layout, start: number, end: number): string {
    // A field of two bytes, an empty message, grows the most: to three.
    if (this.#kept.length < 2 * (end - start)) this.#kept = Buffer.allocUnsafeSlow(4 * (end - start));
    return this.#kept.toString('latin1', 0, this.#copy(cursor, layout, start, end, 0));
  }

  #copy(cursor: Cursor, layout: Layout, start: number, end: number, from: number): number {
    const { bytes } = cursor;
    const kept = this.#kept;
    let length = from;
    for (let position = start; position < end;) {
      const head = position;
      position = cursor.next(head, end);
      const { number } = cursor;
      const slot = number < layout.length ? layout[number] : undefined;
      if (slot === undefined) continue;
      if (slot.fields.length > 0 && slot.holds !== 'map') {
        kept[length++] = OPEN;
        kept[length++] = number;
        length = this.#copy(cursor, slot.fields, cursor.start, position, length);
        kept[length++] = CLOSE;
      } else if (!slot.keep || slot.keep(cursor.find(1, cursor.start, position) ? cursor.text() : '')) {
        for (let index = head; index < position; index++) kept[length++] = bytes[index] ?? 0;
      }
    }
    return length;
  }
}
