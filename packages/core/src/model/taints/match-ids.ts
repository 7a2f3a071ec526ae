import type { Taint, Toleration } from '../taint.ts';

/** It ignores the value's letter case, so that a slip in it can be looked up too. */
export function valueId(key: string, value = ''): string {
  return `${key}=${value.toLowerCase()}`;
}

/** A toleration can match a taint only if this is among the taint's `matchIds`. */
export function matchId({ key, operator, value }: Toleration): string {
  if (!key) return '';
  return !operator || operator === 'Equal' ? valueId(key, value) : key;
}

export function matchIds({ key, value }: Taint): readonly string[] {
  return ['', key, valueId(key, value)];
}

/** Lists each item under each of its ids, in the order given. */
export function listById<T>(
  items: Iterable<T>,
  idsOf: (item: T) => Iterable<string>,
): ReadonlyMap<string, readonly T[]> {
  const lists = new Map<string, T[]>();
  for (const item of items)
    for (const id of idsOf(item)) if (!lists.get(id)?.push(item)) lists.set(id, [item]);
  return lists;
}

export function totalLength(lists: readonly (readonly unknown[])[]): number {
  return lists.reduce((sum, { length }) => sum + length, 0);
}
