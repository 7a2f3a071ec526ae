export type Group<T> = readonly [T, ...T[]];

/** Groups and their members keep the order in which they come. */
export function groupsOf<T>(items: Iterable<T>, keyOf: (item: T) => unknown): Group<T>[] {
  const groups = new Map<unknown, [T, ...T[]]>();
  let lastKey: unknown;
  let group: [T, ...T[]] | undefined;
  for (const item of items) {
    const key = keyOf(item);
    if (key !== lastKey) group = groups.get((lastKey = key));
    if (group) group.push(item);
    else groups.set(key, (group = [item]));
  }
  return [...groups.values()];
}

export interface FirstOf<T> {
  readonly total: number;
  /** How many of the total are of namespaces that the reader may not see. */
  readonly hidden?: number;
  readonly items: readonly T[];
}

/** Only the items that are kept are described. */
export function firstOf<T, U>(all: readonly T[], limit: number, describe: (item: T) => U): FirstOf<U> {
  return { total: all.length, items: all.slice(0, limit).map(describe) };
}
