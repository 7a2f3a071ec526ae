/** Hands out one object for equal values, and forgets it once nothing else holds it. */
export class Interner<T extends object> {
  readonly #known = new Map<string, WeakRef<T>>();
  readonly #cleanup = new FinalizationRegistry<string>((key) => {
    if (!this.#known.get(key)?.deref()) this.#known.delete(key);
  });

  get(key: string, make: () => T): T {
    const known = this.#known.get(key)?.deref();
    if (known) return known;
    const made = make();
    this.#known.set(key, new WeakRef(made));
    this.#cleanup.register(made, key);
    return made;
  }
}
