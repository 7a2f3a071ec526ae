/** No request is on its way for longer. */
const REMEMBERED_MS = 10 * 60_000;

interface Apply {
  readonly cancel: AbortController;
  /** Absent until its request has arrived. */
  work?: Promise<unknown>;
  /** Its history entry. */
  id?: string;
}

/** One source's Applies, by the keys that their clients gave them. A cancel can overtake its Apply on the way. */
export class Applies {
  readonly #byKey = new Map<string, Apply>();
  readonly #running = new Set<Apply>();

  #applyFor(key: string): Apply {
    let apply = this.#byKey.get(key);
    if (!apply) {
      this.#byKey.set(key, (apply = { cancel: new AbortController() }));
      this.#forgetLater(key, apply);
    }
    return apply;
  }

  #forgetLater(key: string, apply: Apply): void {
    const forget = (): unknown =>
      this.#running.has(apply) ? this.#forgetLater(key, apply) : this.#byKey.delete(key);
    setTimeout(forget, REMEMBERED_MS).unref();
  }

  /** Does nothing, and says so, for a key that it has run before. */
  async runOnce(
    key: string,
    work: (cancelled: AbortSignal, onStarted: (id: string) => void) => Promise<void>,
  ): Promise<boolean> {
    const apply = this.#applyFor(key);
    if (apply.work) return false;
    this.#running.add(apply);
    apply.work = work(apply.cancel.signal, (id) => (apply.id = id));
    await apply.work.finally(() => this.#running.delete(apply));
    return true;
  }

  /** False where nothing was running under that key or entry. */
  cancel(keyOrId: string): boolean {
    const apply = [...this.#running].find(({ id }) => id === keyOrId) ?? this.#applyFor(keyOrId);
    apply.cancel.abort();
    return this.#running.has(apply);
  }

  /** Once this resolves, nothing more is written under the key. */
  async settle(key: string): Promise<void> {
    const { work, cancel } = this.#applyFor(key);
    if (work) await work.catch(() => undefined);
    else cancel.abort();
  }
}
