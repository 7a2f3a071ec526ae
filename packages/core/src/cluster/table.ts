/** A changeable map that hands out unchanging copies, and is copied only at the first change after one. */
export class Table<V> {
  #items = new Map<string, V>();
  #isShared = false;

  #own(): Map<string, V> {
    if (this.#isShared) this.#items = new Map(this.#items);
    this.#isShared = false;
    return this.#items;
  }

  /** Good only until the next change. */
  get current(): ReadonlyMap<string, V> {
    return this.#items;
  }

  set(key: string, item: V): void {
    this.#own().set(key, item);
  }

  delete(key: string): boolean {
    return this.#items.has(key) && this.#own().delete(key);
  }

  freeze(): ReadonlyMap<string, V> {
    this.#isShared = true;
    return this.#items;
  }
}
