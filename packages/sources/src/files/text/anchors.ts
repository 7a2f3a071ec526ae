import { LIMITS } from '../limits.ts';

const ALIAS = /\*([^\s,[\]{}]{1,1024})/g;
const ENTRY_BYTES = 200;

export interface Anchor {
  readonly name: string;
  readonly json: string;
  /** In the file. */
  readonly line: number;
}

/** The anchors of a YAML document that is parsed in parts, kept for the parts that follow. */
export class Anchors {
  readonly #byName = new Map<string, Anchor>();
  #bytes = 0;

  /** Later anchors are forgotten, which matters only once an alias names one. */
  get isFull(): boolean {
    return this.#bytes > LIMITS.anchorBytes;
  }

  set(name: string, value: unknown, line: number): void {
    const earlier = this.#byName.get(name);
    if (earlier) this.#bytes -= earlier.json.length + name.length + ENTRY_BYTES;
    this.#byName.delete(name);
    if (this.isFull) return;
    // The name is a slice that would keep its whole text in memory.
    const anchor = { name: structuredClone(name), json: JSON.stringify(value), line };
    this.#byName.set(anchor.name, anchor);
    this.#bytes += anchor.json.length + name.length + ENTRY_BYTES;
  }

  /** Those that the text may name. */
  namedIn(text: string): Anchor[] {
    if (this.#byName.size === 0) return [];
    const named = new Set<Anchor>();
    for (const [, name = ''] of text.matchAll(ALIAS)) {
      const anchor = this.#byName.get(name);
      if (anchor) named.add(anchor);
    }
    return [...named];
  }
}
