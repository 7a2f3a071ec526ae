import { parse } from 'cookie';
import type { CookieOptions, Request, Response } from 'express';
import { EncryptJWT, jwtDecrypt } from 'jose';
import type { z } from 'zod';

const VERSION = 1;
/** A browser drops a cookie of more than 4,096 bytes, and proxies commonly refuse a header of more than 8 KiB. */
const PART_LENGTH = 3700;
const PARTS = ['', '.2'];

export interface Seal<T> {
  readonly name: string;
  /** 32 bytes. */
  readonly key: Uint8Array;
  readonly content: z.ZodType<T>;
}

export type Opened<T> =
  { readonly state: 'valid'; readonly content: T } | { readonly state: 'absent' | 'expired' | 'forged' };

/** Encrypted and compressed, and beyond the reach of scripts. False, with nothing set, if it is too large. */
export async function setSealed<T>(
  response: Response,
  { name, key }: Seal<T>,
  content: T,
  expires: Date,
  options: CookieOptions,
): Promise<boolean> {
  const sealed = await new EncryptJWT({ version: VERSION, content })
    .setProtectedHeader({ alg: 'dir', enc: 'A256GCM', zip: 'DEF' })
    .setExpirationTime(expires)
    .encrypt(key);
  if (sealed.length > PARTS.length * PART_LENGTH) return false;
  const held = parse(response.req.headers.cookie ?? '');
  for (const [index, part] of PARTS.entries()) {
    const value = sealed.slice(index * PART_LENGTH, (index + 1) * PART_LENGTH);
    if (value) response.cookie(name + part, value, { ...options, httpOnly: true });
    else if (held[name + part]) response.clearCookie(name + part, options);
  }
  return true;
}

export function clearSealed(response: Response, name: string, options: CookieOptions): void {
  const held = parse(response.req.headers.cookie ?? '');
  for (const part of PARTS) if (held[name + part]) response.clearCookie(name + part, options);
}

export async function openSealed<T>(request: Request, { name, key, content }: Seal<T>): Promise<Opened<T>> {
  const held = parse(request.headers.cookie ?? '');
  const sealed = PARTS.map((part) => held[name + part] ?? '').join('');
  if (!sealed) return { state: 'absent' };
  try {
    const { payload } = await jwtDecrypt(sealed, key, {
      keyManagementAlgorithms: ['dir'],
      contentEncryptionAlgorithms: ['A256GCM'],
      requiredClaims: ['exp'],
    });
    // Another release's cookie means signing in again.
    if (payload.version !== VERSION) return { state: 'expired' };
    return { state: 'valid', content: content.parse(payload.content) };
  } catch (error) {
    return { state: (error as { code?: string }).code === 'ERR_JWT_EXPIRED' ? 'expired' : 'forged' };
  }
}
