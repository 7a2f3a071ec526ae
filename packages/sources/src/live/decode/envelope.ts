import { isObject } from '@taintmap/core';
import { Cursor } from './wire.ts';

export const PROTOBUF = 'application/vnd.kubernetes.protobuf';

/** `k8s` and a zero byte. An envelope follows, whose field 2 holds the object. */
const MAGIC = 0x6b387300;
export const MAGIC_LENGTH = 4;
export const CONTENT_FIELD = 2;

export interface Status {
  readonly code: number;
  readonly message: string | undefined;
}

export function isProtobuf(contentType: string | undefined): boolean {
  return contentType?.startsWith(PROTOBUF) ?? false;
}

export function hasMagic(bytes: Buffer, start: number): boolean {
  return bytes.length >= start + MAGIC_LENGTH && bytes.readUInt32BE(start) === MAGIC;
}

/** Moves the cursor to the object in the envelope between two positions. */
export function openEnvelope(cursor: Cursor, start: number, end: number): void {
  if (!hasMagic(cursor.bytes, start) || !cursor.find(CONTENT_FIELD, start + MAGIC_LENGTH, end))
    throw new Error('it is not a Kubernetes object in protobuf');
}

export function decodeStatus(cursor: Cursor, start: number, end: number): Status {
  const message = cursor.find(3, start, end) ? cursor.text() : undefined;
  return { code: cursor.find(6, start, end) ? cursor.integer() : 500, message };
}

export function readStatus(value: unknown): Status {
  const { code, message } = isObject(value) ? value : {};
  return {
    code: typeof code === 'number' ? code : 500,
    message: typeof message === 'string' ? message : undefined,
  };
}

/** The body of a refusal, in either encoding. Undefined for anything else, such as a proxy's error page. */
export function parseStatus(body: Buffer): Status | undefined {
  try {
    if (!hasMagic(body, 0)) return readStatus(JSON.parse(body.toString()));
    const cursor = new Cursor();
    cursor.bytes = body;
    openEnvelope(cursor, 0, body.length);
    return decodeStatus(cursor, cursor.start, cursor.end);
  } catch {
    return undefined;
  }
}
