import { dictionary } from '@taintmap/core';
import { decodeTime } from './decode-time.ts';
import type { Layout, Slot } from './layout.ts';
import type { Cursor } from './wire.ts';

type Decoded = Record<string, unknown>;

function decodeIntOrText(cursor: Cursor): number | string | undefined {
  const { start, end } = cursor;
  const isText = cursor.find(1, start, end) && cursor.integer() === 1;
  if (isText) return cursor.find(3, start, end) ? cursor.text() : undefined;
  return cursor.find(2, start, end) ? cursor.integer() : 0;
}

const SPEC_FIELD = Buffer.from('"f:spec"');

/** It is JSON inside protobuf. The long ones are of a status, and are passed over unparsed. */
function decodeFieldSet(cursor: Cursor): unknown {
  if (!cursor.find(1, cursor.start, cursor.end)) return undefined;
  return cursor.bytes.subarray(cursor.start, cursor.end).includes(SPEC_FIELD)
    ? JSON.parse(cursor.text())
    : undefined;
}

function decodeValue(cursor: Cursor, slot: Slot): unknown {
  switch (slot.type) {
    case 'text':
      return cursor.start === cursor.end ? '' : cursor.text();
    case 'message':
    case 'inline':
      return decodeMessage(cursor, slot.fields, cursor.start, cursor.end);
    case 'integer':
      return cursor.integer();
    case 'flag':
      return cursor.integer() !== 0;
    case 'quantity':
      return cursor.find(1, cursor.start, cursor.end) ? cursor.text() : undefined;
    case 'time':
    case 'microTime':
      return decodeTime(cursor, slot.type === 'microTime');
    case 'intOrText':
      return decodeIntOrText(cursor);
    case 'fieldSet':
      return decodeFieldSet(cursor);
  }
}

function decodeEntry(cursor: Cursor, slot: Slot, into: Decoded): void {
  const { start, end } = cursor;
  const key = cursor.find(1, start, end) ? cursor.text() : '';
  if (slot.keep && !slot.keep(key)) return;
  const entries = (into[slot.name] ??= dictionary()) as Decoded;
  entries[key] = cursor.find(2, start, end) ? decodeValue(cursor, slot) : '';
}

/** The layout's fields as JSON would have them. The bytes of every other field are stepped over. */
export function decodeMessage(
  cursor: Cursor,
  layout: Layout,
  start: number,
  end: number,
  into: Decoded = {},
): Decoded {
  for (let position = start; position < end;) {
    position = cursor.next(position, end);
    const slot = cursor.number < layout.length ? layout[cursor.number] : undefined;
    if (slot === undefined) continue;
    if (slot.holds === 'map') decodeEntry(cursor, slot, into);
    else if (slot.holds === 'list') ((into[slot.name] ??= []) as unknown[]).push(decodeValue(cursor, slot));
    else if (slot.type === 'inline') decodeMessage(cursor, slot.fields, cursor.start, position, into);
    else into[slot.name] = decodeValue(cursor, slot);
  }
  return into;
}
