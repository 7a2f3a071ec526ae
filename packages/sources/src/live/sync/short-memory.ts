/** Answers by key, shared while they are fetched and for a while after. A failure is not remembered. */
export class ShortMemory<T> {
  readonly #lifeMs: number;
  readonly #entries = new Map<string, { readonly answer: Promise<T>; until: number }>();

  constructor(lifeMs: number) {
    this.#lifeMs = lifeMs;
  }

  get(key: string, fetch: () => Promise<T>): Promise<T> {
    const now = Date.now();
    const known = this.#entries.get(key);
    if (known && now < known.until) return known.answer;
    for (const [other, { until }] of this.#entries) if (until <= now) this.#entries.delete(other);
    const entry = { answer: fetch(), until: Infinity };
    this.#entries.set(key, entry);
    entry.answer.then(
      () => (entry.until = Date.now() + this.#lifeMs),
      () => this.#entries.delete(key),
    );
    return entry.answer;
  }
}
