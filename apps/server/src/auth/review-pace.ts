/**
 * From the most urgent, with how many of a second's 50 reviews may be spent before it must wait. Scans leave
 * some over, so that a request never waits for them.
 */
const CEILINGS = {
  /** A request waits for it. */
  asked: 50,
  /** A right that is checked again, or a good guess at one. */
  due: 47,
  /** The scan for someone who has no namespace yet. */
  search: 44,
  /** The rest of a first scan. */
  rest: 44,
  /** Namespaces that were refused long ago. */
  again: 20,
} as const;

export type Urgency = keyof typeof CEILINGS;

const URGENCIES = Object.keys(CEILINGS) as Urgency[];
/** Timers may fire a little early. */
const SECOND_MS = 1005;
/** A scan's reviews start this far apart. In one burst a second, they would hold up every answer under way. */
const SCAN_GAP_MS = 20;
/** As many as the connections that are kept open. */
const MOST_AT_ONCE = 8;

/**
 * Keeps the server to 50 reviews in any second. A review counts until a second after its answer, so the limit
 * holds as the API server sees it, however requests bunch on their way. Equals are served in order.
 */
export class ReviewPace {
  readonly #waiting = new Map(URGENCIES.map((urgency) => [urgency, [] as (() => void)[]]));
  #counted = 0;
  #running = 0;
  #isInGap = false;

  async run<T>(urgency: Urgency, review: () => Promise<T>): Promise<T> {
    await new Promise<void>((start) => {
      this.#waiting.get(urgency)?.push(start);
      this.#advance();
    });
    try {
      return await review();
    } finally {
      this.#running--;
      setTimeout(() => {
        this.#counted--;
        this.#advance();
      }, SECOND_MS).unref();
      this.#advance();
    }
  }

  #beginGap(): void {
    this.#isInGap = true;
    setTimeout(() => {
      this.#isInGap = false;
      this.#advance();
    }, SCAN_GAP_MS).unref();
  }

  #advance(): void {
    for (const [urgency, queue] of this.#waiting) {
      const isScan = urgency !== 'asked' && urgency !== 'due';
      while (queue.length > 0 && this.#counted < CEILINGS[urgency] && this.#running < MOST_AT_ONCE) {
        if (isScan && this.#isInGap) return;
        if (isScan) this.#beginGap();
        this.#counted++;
        this.#running++;
        queue.shift()?.();
      }
    }
  }
}
