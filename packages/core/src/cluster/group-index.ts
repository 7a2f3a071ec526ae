import { NONE } from '../base/intern.ts';
import { Facets, type Facet } from './facets.ts';

/** Groups of items by key. A group's array never changes once it is handed out, so it can key a memo. */
export interface Groups<K, V> {
  get(key: K): readonly V[];
  /** Only the groups that have items. */
  entries(): Iterable<readonly [K, readonly V[]]>;
  /** The keys with this value, found without a look at the others. Some of their groups may be empty. */
  keysWith(facet: Facet<K>, value: string): readonly K[];
}

/** The last item takes its place, since groups have no set order. */
function removeFrom<V>(group: V[], item: V): void {
  const at = group.indexOf(item);
  if (at < 0) return;
  const last = group.pop() as V;
  if (at < group.length) group[at] = last;
}

class FrozenGroups<K, V> implements Groups<K, V> {
  readonly #groups: ReadonlyMap<K, readonly V[]>;
  readonly #facets: Facets<K>;

  constructor(groups: ReadonlyMap<K, readonly V[]>, facets: Facets<K>) {
    this.#groups = groups;
    this.#facets = facets;
  }

  keysWith(facet: Facet<K>, value: string): readonly K[] {
    return this.#facets.find(this.#groups.keys(), facet, value);
  }

  get(key: K): readonly V[] {
    return this.#groups.get(key) ?? NONE;
  }

  entries(): Iterable<readonly [K, readonly V[]]> {
    return this.#groups;
  }
}

/** A changeable index that hands out unchanging copies of itself, copying only what changes afterwards. */
export class GroupIndex<K, V> {
  #groups = new Map<K, V[]>();
  /** The latest copy, for as long as it shares `#groups`. */
  #frozen: Groups<K, V> | undefined;
  /** The groups that no copy has seen, which may still be changed in place. */
  readonly #unseen = new Set<K>();
  /** Shared by the copies that have the same keys. */
  #facets: Facets<K> | undefined;

  #own(key: K): V[] {
    if (this.#frozen) this.#groups = new Map(this.#groups);
    this.#frozen = undefined;
    const group = this.#groups.get(key);
    if (group && this.#unseen.has(key)) return group;
    if (!group) this.#facets = undefined;
    const copy = group ? [...group] : [];
    this.#groups.set(key, copy);
    this.#unseen.add(key);
    return copy;
  }

  add(key: K, item: V): void {
    this.#own(key).push(item);
  }

  remove(key: K, item: V): void {
    const group = this.#own(key);
    removeFrom(group, item);
    if (group.length > 0) return;
    this.#facets = undefined;
    this.#groups.delete(key);
    this.#unseen.delete(key);
  }

  get isEmpty(): boolean {
    return this.#groups.size === 0;
  }

  freeze(): Groups<K, V> {
    if (this.#frozen) return this.#frozen;
    this.#unseen.clear();
    return (this.#frozen = new FrozenGroups(this.#groups, (this.#facets ??= new Facets())));
  }
}

/** Changes laid over other groups, at a cost that grows only with the changes, until all groups are asked for. */
export class GroupLayer<K, V> implements Groups<K, V> {
  readonly #base: Groups<K, V> | undefined;
  /** `#base`, until `#groups` has them all. */
  #below: Groups<K, V> | undefined;
  #groups = new Map<K, readonly V[]>();
  /** The groups that have not been handed out since they were copied, which may still be changed in place. */
  readonly #unseen = new Map<K, V[]>();
  /** Of the groups that were empty when they got an item. */
  readonly #newKeys = new Set<K>();
  #facets: Facets<K> | undefined;

  constructor(below?: Groups<K, V>) {
    this.#base = this.#below = below;
  }

  keysWith(facet: Facet<K>, value: string): readonly K[] {
    const old = this.#base?.keysWith(facet, value) ?? NONE;
    if (this.#newKeys.size === 0) return old;
    const added = (this.#facets ??= new Facets()).find(this.#newKeys, facet, value);
    return added.length === 0 ? old : [...new Set([...old, ...added])];
  }

  get(key: K): readonly V[] {
    const group = this.#groups.get(key);
    if (!group) return this.#below?.get(key) ?? NONE;
    this.#unseen.delete(key);
    return group;
  }

  entries(): Iterable<readonly [K, readonly V[]]> {
    if (this.#unseen.size > 0) this.#unseen.clear();
    if (!this.#below) return this.#groups;
    if (this.#groups.size === 0) return this.#below.entries();
    const all = new Map(this.#below.entries());
    for (const [key, group] of this.#groups) {
      if (group.length > 0) all.set(key, group);
      else all.delete(key);
    }
    this.#below = undefined;
    return (this.#groups = all);
  }

  #own(key: K): V[] {
    let group = this.#unseen.get(key);
    if (group) return group;
    group = this.get(key).slice();
    this.#groups.set(key, group);
    this.#unseen.set(key, group);
    return group;
  }

  add(key: K, item: V): void {
    if (this.#own(key).push(item) > 1 || this.#newKeys.has(key)) return;
    this.#newKeys.add(key);
    this.#facets?.add(key);
  }

  remove(key: K, item: V): void {
    const group = this.#own(key);
    removeFrom(group, item);
    if (group.length > 0 || this.#below) return;
    this.#groups.delete(key);
    this.#unseen.delete(key);
  }
}
