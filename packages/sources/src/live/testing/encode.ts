import { KINDS } from '@taintmap/core';

function varint(value) {
  const bytes = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 0x7fn; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80);
  return Buffer.from([...bytes, Number(rest)]);
}

const number = (field, value) => Buffer.concat([varint(field * 8), varint(value)]);

function bytes(field, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([varint(field * 8 + 2), varint(body.length), body]);
}

/** A field of each wire type that no shape names. */
const UNKNOWN = Buffer.concat([
  bytes(90, 'unread'),
  number(91, -1),
  varint(92 * 8 + 1),
  Buffer.alloc(8, 0xff),
  varint(93 * 8 + 5),
  Buffer.alloc(4, 0xff),
]);

function encodeField(field, shape, value) {
  if (value === undefined) return Buffer.alloc(0);
  if (Array.isArray(field)) return bytes(field[0], encodeField(field[1], shape, value));
  switch (shape.type) {
    case 'list':
      return Buffer.concat(value.map((item) => encodeField(field, shape.of, item)));
    case 'map':
      return Buffer.concat(
        Object.entries(value).map(([key, item]) =>
          bytes(field, bytes(1, key), encodeField(2, shape.of, item)),
        ),
      );
    case 'message':
      return bytes(field, encodeMessage(shape, value));
    case 'integer':
    case 'flag':
      return number(field, value);
    case 'time':
    case 'microTime': {
      const ms = Date.parse(value);
      return bytes(field, number(1, Math.floor(ms / 1000)), number(2, (ms % 1000) * 1e6));
    }
    case 'quantity':
      return bytes(field, bytes(1, value));
    case 'fieldSet':
      return bytes(field, bytes(1, JSON.stringify(value)));
    case 'intOrText':
      return typeof value === 'number'
        ? bytes(field, number(1, 0), number(2, value), bytes(3, ''))
        : bytes(field, number(1, 1), number(2, 0), bytes(3, value));
    default:
      return bytes(field, value);
  }
}

function encodeMessage(shape, value) {
  const known = Object.entries(shape.fields).map(([name, [field, member]]) =>
    encodeField(field, member, value[name]),
  );
  return Buffer.concat([...known, UNKNOWN]);
}

function envelope(kind, content) {
  const type = bytes(1, bytes(1, 'v1'), bytes(2, kind));
  return Buffer.concat([Buffer.from('k8s\0'), type, bytes(2, content), bytes(3, ''), bytes(4, '')]);
}

/** A list in protobuf, framed as the API server does it. */
export function encodeList(kind, items, { resourceVersion, continueToken }) {
  const meta = bytes(1, bytes(2, resourceVersion), bytes(3, continueToken));
  const encoded = items.map((item) => bytes(2, encodeMessage(KINDS[kind].shape, item)));
  return envelope(`${kind}List`, Buffer.concat([meta, ...encoded]));
}

export function encodeEvent(kind, type, object) {
  const content = envelope(kind, encodeMessage(KINDS[kind].shape, object));
  const event = Buffer.concat([bytes(1, type), bytes(2, bytes(1, content))]);
  const length = Buffer.alloc(4);
  length.writeUInt32BE(event.length);
  return Buffer.concat([length, event]);
}
