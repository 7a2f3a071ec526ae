export interface Range {
  readonly offset: number;
  readonly limit: number;
}

/** Part of a list, with the length of the whole. */
export interface Listing<T> {
  readonly total: number;
  readonly items: readonly T[];
}

export function firstItems<T>(items: readonly T[], most: number): Listing<T> {
  return { total: items.length, items: items.slice(0, most) };
}

/** Every word has to appear somewhere, in any letter case. */
export function textFilter(
  text: string | undefined,
): (fields: () => readonly (string | undefined)[]) => boolean {
  const words = text?.toLowerCase().split(/\s+/).filter(Boolean) ?? [];
  return (fields) => {
    if (words.length === 0) return true;
    const haystack = fields().join(' ').toLowerCase();
    return words.every((word) => haystack.includes(word));
  };
}
