/** A map with some entries added or replaced. It is copied only if all of it is asked for. */
export class Overlay<V extends object> implements ReadonlyMap<string, V> {
  /** Never an overlay itself. */
  readonly below: ReadonlyMap<string, V>;
  readonly changes: ReadonlyMap<string, V>;
  #merged: ReadonlyMap<string, V> | undefined;

  constructor(below: ReadonlyMap<string, V>, changes: readonly (readonly [string, V])[]) {
    const earlier = below instanceof Overlay ? (below as Overlay<V>) : undefined;
    this.below = earlier?.below ?? below;
    this.changes = new Map([...(earlier?.changes ?? []), ...changes]);
  }

  get(key: string): V | undefined {
    return this.changes.get(key) ?? this.below.get(key);
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  get #all(): ReadonlyMap<string, V> {
    return (this.#merged ??= new Map([...this.below, ...this.changes]));
  }

  get size(): number {
    return this.below.size + [...this.changes.keys()].filter((key) => !this.below.has(key)).length;
  }

  forEach(visit: (value: V, key: string, map: ReadonlyMap<string, V>) => void): void {
    this.#all.forEach(visit);
  }

  keys(): MapIterator<string> {
    return this.#all.keys();
  }

  values(): MapIterator<V> {
    return this.#all.values();
  }

  entries(): MapIterator<[string, V]> {
    return this.#all.entries();
  }

  [Symbol.iterator](): MapIterator<[string, V]> {
    return this.entries();
  }
}

/** For a map that is changed step by step. Each step copies the changes so far, so they are merged once they are many. */
export function withEntries<V extends object>(
  map: ReadonlyMap<string, V>,
  entries: readonly (readonly [string, V])[],
): ReadonlyMap<string, V> {
  const overlay = new Overlay(map, entries);
  if (overlay.changes.size ** 2 <= overlay.below.size) return overlay;
  const merged = new Map(overlay.below);
  for (const [key, value] of overlay.changes) merged.set(key, value);
  return merged;
}

/** The plain maps that this one is made of. A later one's entry replaces an earlier one's. */
export function layersOf<V extends object>(map: ReadonlyMap<string, V>): readonly ReadonlyMap<string, V>[] {
  return map instanceof Overlay ? [(map as Overlay<V>).below, (map as Overlay<V>).changes] : [map];
}
