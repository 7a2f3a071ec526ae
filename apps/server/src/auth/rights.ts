import { LRUCache } from 'lru-cache';
import type { Guess } from './likely-namespaces.ts';
import type { Urgency } from './review-pace.ts';
import type { Viewer } from './viewer.ts';

/** Short of a minute by the time that the reviews may take. */
const RECHECK_MS = 45_000;
/** Rights that were confirmed longer ago do not count. While a long check is under way, twice this. */
const TRUSTED_MS = 60_000;
/** No review is spent on someone who has not been heard from for this long. */
const IDLE_MS = 60_000;
const ASK_AGAIN_MS = 5000;
/** How long first answers wait for a short scan, so that they are whole. */
const FIRST_MOMENT_MS = 3000;
const SHORT_SCAN = 100;
/** Guesses are made afresh after this many. */
const BATCH = 20;
/** Each person has few reviews waiting, so a queue that serves them in order shares its turns evenly. */
const LANES = 2;

export interface RightsHost {
  /** Without a namespace, for the whole cluster. */
  readonly mayListPods: (namespace: string | undefined, urgency: Urgency) => Promise<boolean>;
  /** Every namespace, likeliest first. Undefined until the cluster has been read. */
  readonly guesses: (granted: ReadonlySet<string>) => readonly Guess[] | undefined;
}

type Listener = (change: 'lost' | 'other') => void;

async function inLanes<T>(items: readonly T[], task: (item: T) => Promise<void>): Promise<void> {
  const left = items.values();
  const lane = async (): Promise<void> => {
    for (const item of left) await task(item);
  };
  await Promise.all(Array.from({ length: LANES }, lane));
}

/** Where one person may list pods, as far as it is known. `keepUp` must be called every few seconds. */
export class Rights {
  readonly #host: RightsHost;
  readonly #listeners = new Set<Listener>();
  readonly #scanned = new Set<string>();
  /** Apart from the scan's results, or an answer's speed would tell that a namespace exists. */
  readonly #asked = new LRUCache<string, Promise<void>>({ max: 200, ttl: ASK_AGAIN_MS });
  #granted: Viewer['namespaces'] = new Set();
  #isShown = false;
  #hasFailed = false;
  #isLooking = true;
  #isScanLong = false;
  #isChecking = false;
  #isScanning = false;
  #confirmedAt = -Infinity;
  #scannedAt = -Infinity;
  #clearedAt = Date.now();
  #seenAt = Date.now();
  readonly #firstSeenAt = Date.now();

  constructor(host: RightsHost) {
    this.#host = host;
  }

  /** Undefined until the cluster has confirmed them, and after any review has failed. */
  get namespaces(): Viewer['namespaces'] | undefined {
    return this.#isShown ? this.#granted : undefined;
  }

  get hasFailed(): boolean {
    return this.#hasFailed;
  }

  get isLooking(): boolean {
    return this.#isLooking && this.#granted !== 'all';
  }

  /** What was last granted, confirmed or not. It only ever serves as a guess. */
  get lastGranted(): Iterable<string> {
    return this.#granted === 'all' ? [] : this.#granted;
  }

  get #hasSome(): boolean {
    return this.#granted === 'all' || this.#granted.size > 0;
  }

  /** Returns the way to stop. A person counts as present while anything listens. */
  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    return () => {
      this.#listeners.delete(listener);
      this.#seenAt = Date.now();
    };
  }

  #tell(change: Parameters<Listener>[0]): void {
    for (const listener of this.#listeners) listener(change);
  }

  #until(isMet: () => boolean, deadline: number): Promise<void> {
    if (isMet()) return Promise.resolve();
    return new Promise((resolve) => {
      const check = (): void => {
        if (!isMet() && Date.now() < deadline) return;
        clearInterval(timer);
        unsubscribe();
        resolve();
      };
      const timer = setInterval(check, 50);
      const unsubscribe = this.subscribe(check);
    });
  }

  /** Whether asking for this namespace would take a review. */
  isNews(namespace: string): boolean {
    return this.#granted !== 'all' && !this.#granted.has(namespace) && !this.#asked.has(namespace);
  }

  /** Reviews the namespaces that a request names. Then it waits, within `patienceMs`, for something to show. */
  async settle(asked: readonly string[], patienceMs: number): Promise<void> {
    const deadline = Date.now() + patienceMs;
    this.#seenAt = Date.now();
    this.keepUp();
    await this.#until(() => this.#isShown || this.#hasFailed, deadline);
    if (!this.#isShown) return;
    await inLanes(asked, async (name) => {
      if (this.isNews(name)) this.#asked.set(name, this.#review(name, 'asked'));
      await this.#asked.get(name);
    });
    const isWorthShowing = (): boolean =>
      this.#hasSome && (this.#isScanLong || Date.now() > this.#firstSeenAt + FIRST_MOMENT_MS);
    await this.#until(() => !this.isLooking || !this.#isShown || isWorthShowing(), deadline);
  }

  #isPresent(): boolean {
    return this.#listeners.size > 0 || Date.now() - this.#seenAt < IDLE_MS;
  }

  keepUp(): void {
    const age = Date.now() - this.#confirmedAt;
    if (age > TRUSTED_MS * (this.#isChecking ? 2 : 1)) this.#hide();
    if (!this.#isPresent()) return;
    if (!this.#isChecking && (age > RECHECK_MS || !this.#isShown)) void this.#recheck();
    const isScanDue = this.#isLooking || Date.now() - this.#scannedAt > RECHECK_MS;
    if (!this.#isScanning && this.#isShown && isScanDue) void this.#scan();
  }

  #hide(): void {
    if (!this.#isShown) return;
    this.#isShown = false;
    this.#tell('lost');
  }

  #grant(namespaces: Viewer['namespaces'], change: Parameters<Listener>[0]): void {
    this.#granted = namespaces;
    this.#tell(change);
  }

  /** Undefined when the review failed. */
  #mayListPods(namespace: string | undefined, urgency: Urgency): Promise<boolean | undefined> {
    return this.#host.mayListPods(namespace, urgency).catch(() => {
      this.#hasFailed = true;
      this.#hide();
      return undefined;
    });
  }

  /** Whether the cluster answered. */
  async #learn(name: string, urgency: Urgency): Promise<boolean> {
    const isAllowed = await this.#mayListPods(name, urgency);
    if (isAllowed === undefined) return false;
    const held = this.#granted;
    if (held === 'all' || held.has(name) === isAllowed) return true;
    if (isAllowed) this.#grant(new Set(held).add(name), 'other');
    else this.#grant(new Set([...held].filter((other) => other !== name)), 'lost');
    return true;
  }

  async #review(name: string, urgency: Urgency): Promise<void> {
    if (!(await this.#learn(name, urgency))) this.#asked.delete(name);
  }

  async #recheck(): Promise<void> {
    this.#isChecking = true;
    const startedAt = Date.now();
    const hasAll = await this.#mayListPods(undefined, this.#isShown || this.#hasFailed ? 'due' : 'asked');
    let isWhole = hasAll !== undefined;
    if (hasAll && this.#granted !== 'all') this.#grant('all', 'other');
    if (hasAll === false && this.#granted === 'all') {
      this.#scanned.clear();
      this.#isLooking = true;
      this.#grant(new Set(), 'lost');
    }
    await inLanes([...this.lastGranted], async (name) => {
      if (isWhole && !(await this.#learn(name, 'due'))) isWhole = false;
    });
    this.#isChecking = false;
    if (!isWhole) return;
    this.#confirmedAt = startedAt;
    this.#hasFailed = false;
    if (Date.now() - startedAt > RECHECK_MS && this.#isPresent()) void this.#recheck();
    if (this.#isShown) return;
    this.#isShown = true;
    if (!this.#isScanning) void this.#scan();
    this.#tell('other');
  }

  /** Someone with nothing is probably waiting for a right, and is looked after sooner. */
  #forgetOldRefusals(): void {
    const keptMs = Math.max(150, this.#scanned.size) * (this.#hasSome ? 2000 : 500);
    if (this.#isLooking || Date.now() - this.#clearedAt < keptMs) return;
    this.#scanned.clear();
    this.#clearedAt = Date.now();
  }

  #urgencyOf({ isLikely }: Guess): Urgency {
    if (!this.#isLooking) return isLikely ? 'rest' : 'again';
    if (isLikely) return 'due';
    return this.#hasSome ? 'rest' : 'search';
  }

  /** Reviews each namespace that has not been reviewed, for as long as the person stays. */
  async #scan(): Promise<void> {
    this.#isScanning = true;
    this.#forgetOldRefusals();
    while (this.#isShown && this.#isPresent() && this.#granted !== 'all') {
      const held = this.#granted;
      const left = this.#host
        .guesses(held)
        ?.filter(({ name }) => !this.#scanned.has(name) && !held.has(name));
      if (!left) break;
      if (left.length === 0) {
        this.#endScan();
        break;
      }
      await inLanes(left.slice(0, BATCH), async (guess) => {
        // What was just granted is the best hint at what else may be.
        if (this.#granted !== held || !this.#isShown || !this.#isPresent()) return;
        this.#isScanLong ||= !guess.isLikely && left.length > SHORT_SCAN;
        if (await this.#learn(guess.name, this.#urgencyOf(guess))) this.#scanned.add(guess.name);
      });
    }
    this.#isScanning = false;
  }

  #endScan(): void {
    this.#scannedAt = Date.now();
    if (!this.#isLooking) return;
    this.#clearedAt = Date.now();
    this.#isLooking = false;
    this.#tell('other');
  }
}
