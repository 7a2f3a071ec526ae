import { shortHash } from '@taintmap/core';
import type { SourceStatus } from '@taintmap/sources';

const PLAIN = /^[a-z\d][\w.-]{0,62}$/i;
const RESERVED = /^(?:demo|files|upload-.*)$/;

/** Depends on the name alone, so that links hold across restarts and replicas. */
export function sourceId({ type, name }: Pick<SourceStatus, 'type' | 'name'>): string {
  if (type !== 'live') return type;
  if (PLAIN.test(name) && !RESERVED.test(name)) return name;
  const words = name.match(/[a-z\d]+/gi) ?? [];
  return ['context', ...words.slice(-3).map((word) => word.slice(0, 16)), shortHash(name)].join('-');
}
