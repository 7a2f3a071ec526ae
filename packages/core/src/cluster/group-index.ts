import { NONE } from '../projection/intern.ts';

/** Groups of items by key. A group's array never changes once it is handed out, so it can key a memo. */
export interface Groups<K, V> {
  get(key: K): readonly V[];
  /** Only the groups that have items. */
  entries(): Iterable<readonly [K, readonly V[]]>;
}

/** A changeable index that hands out unchanging copies of itself, copying only what changes afterwards. */
export class GroupIndex<K, V> {
  #groups = new Map<K, V[]>();
  #isShared = false;
  /** The groups that no copy has seen, which may still be changed in place. */
  readonly #unseen = new Set<K>();

  #own(key: K): V[] {
    if (this.#isShared) this.#groups = new Map(this.#groups);
    this.#isShared = false;
    const group = this.#groups.get(key);
    if (group && this.#unseen.has(key)) return group;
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
    const index = group.lastIndexOf(item);
    if (index >= 0) group.splice(index, 1);
    if (group.length > 0) return;
    this.#groups.delete(key);
    this.#unseen.delete(key);
  }

  get isEmpty(): boolean {
    return this.#groups.size === 0;
  }

  freeze(): Groups<K, V> {
    this.#isShared = true;
    this.#unseen.clear();
    const groups = this.#groups;
    return { get: (key) => groups.get(key) ?? NONE, entries: () => groups };
  }
}

/** Changes laid over other groups, at a cost that grows only with the changes. */
export class GroupLayer<K, V> implements Groups<K, V> {
  readonly #below: Groups<K, V>;
  readonly #changed = new Map<K, V[]>();
  /** The groups that have not been handed out since they were copied, which may still be changed in place. */
  readonly #unseen = new Set<K>();

  constructor(below: Groups<K, V> = new GroupIndex<K, V>().freeze()) {
    this.#below = below;
  }

  get(key: K): readonly V[] {
    const group = this.#changed.get(key);
    if (!group) return this.#below.get(key);
    this.#unseen.delete(key);
    return group;
  }

  *entries(): Iterable<readonly [K, readonly V[]]> {
    if (this.#unseen.size > 0) this.#unseen.clear();
    for (const entry of this.#below.entries()) if (!this.#changed.has(entry[0])) yield entry;
    for (const entry of this.#changed) if (entry[1].length > 0) yield entry;
  }

  #own(key: K): V[] {
    const group = this.#changed.get(key);
    if (group && this.#unseen.has(key)) return group;
    const copy = [...(group ?? this.#below.get(key))];
    this.#changed.set(key, copy);
    this.#unseen.add(key);
    return copy;
  }

  add(key: K, item: V): void {
    this.#own(key).push(item);
  }

  remove(key: K, item: V): void {
    const group = this.#own(key);
    const index = group.lastIndexOf(item);
    if (index >= 0) group.splice(index, 1);
  }
}
