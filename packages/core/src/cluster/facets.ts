import { NONE } from '../base/intern.ts';

/** Something that a key may have a value for, such as one label. Facets of one name must be equal. */
export interface Facet<K> {
  readonly name: string;
  readonly of: (key: K) => string | undefined;
}

interface Listing<K> {
  readonly facet: Facet<K>;
  readonly byValue: Map<string, K[]>;
}

function enter<K>({ facet, byValue }: Listing<K>, key: K): void {
  const value = facet.of(key);
  if (value !== undefined && !byValue.get(value)?.push(key)) byValue.set(value, [key]);
}

/** Lists keys by their value for each facet that has been asked about. */
export class Facets<K> {
  readonly #listings = new Map<string, Listing<K>>();

  /** `keys` are those that it has been told of. They are read only the first time. */
  find(keys: Iterable<K>, facet: Facet<K>, value: string): readonly K[] {
    let listing = this.#listings.get(facet.name);
    if (!listing) {
      this.#listings.set(facet.name, (listing = { facet, byValue: new Map() }));
      for (const key of keys) enter(listing, key);
    }
    return listing.byValue.get(value) ?? NONE;
  }

  add(key: K): void {
    for (const listing of this.#listings.values()) enter(listing, key);
  }
}
