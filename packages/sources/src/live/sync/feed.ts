import { nameKey, type Cluster, type ObjectRef, type Projection } from '@taintmap/core';
import { detailsOf, hasStatus, unreadableAnswer } from '../connection/failures.ts';
import { isEssential, type Collection } from './collection.ts';
import { pause, Retry, withChildSignal, type Trouble } from './retry.ts';

export interface SyncHost {
  readonly cluster: Cluster;
  readonly watch: boolean;
  /** Called when a feed's state changes, not its objects. */
  readonly onChange: () => void;
}

/** `ended`: it was stopped, or it was to list once and has done so or given up. */
export type FeedEnd = 'ended' | 'forbidden' | 'absent';

/** A server or proxy that ends every watch at once must not be asked in a tight loop. */
const SHORTEST_WATCH_MS = 500;
/** Polling takes at most about a tenth of the time. */
const POLL_REST = 10;

function refOf(projection: Projection): ObjectRef | undefined {
  if (projection.type === 'skipped') return undefined;
  return projection.type === 'record' ? projection.record : projection.ref;
}

/** Keeps the cluster's records of one collection equal to the API server's: a list, then a watch, through faults. */
export class Feed {
  isLoaded = false;
  /** There is a right to list but not to watch. */
  isPolling = false;
  readonly #collection: Collection;
  readonly #host: SyncHost;
  readonly #retry: Retry;
  /** The newest version that was seen. The empty string asks for the newest that there is. */
  #version = '0';
  #mustList = true;
  #heardAt = Date.now();
  #watchRefusedAt = 0;
  #pollMs = 0;
  #watching: AbortController | undefined;

  constructor(collection: Collection, host: SyncHost) {
    this.#collection = collection;
    this.#host = host;
    this.#retry = new Retry(collection.client.timing);
  }

  get trouble(): Trouble | undefined {
    return this.#retry.trouble;
  }

  /** Tries again now. After a silence, also replaces a watch whose connection may be dead as well. */
  reconnect(afterSilence: boolean): void {
    if (!this.#host.watch) return;
    if (this.trouble) this.#retry.wake();
    else if (afterSilence) this.#watching?.abort();
  }

  async run(signal: AbortSignal): Promise<FeedEnd> {
    while (!signal.aborted && (this.#host.watch || !this.isLoaded)) {
      try {
        await (this.#mustList ? this.#list(signal) : this.#follow(signal));
      } catch (error) {
        if (signal.aborted) break;
        if (hasStatus(error, 403)) return 'forbidden';
        if (hasStatus(error, 404) && !isEssential(this.#collection.kind)) return 'absent';
        if (this.#failed(error).isPersistent && !this.#host.watch) break;
        await this.#retry.wait(signal);
      }
    }
    return 'ended';
  }

  #failed(error: unknown): Trouble {
    const { isSilence, said } = detailsOf(error);
    const isGone = hasStatus(error, 410);
    if ((isGone && this.#mustList) || said?.includes('Too large resource version')) this.#startOver();
    else if (isGone) this.#mustList = true;
    if (isSilence) this.#collection.client.dropIdleConnections();
    const trouble = this.#retry.failed(error, isSilence || this.isPolling ? this.#heardAt : Date.now());
    this.#host.onChange();
    return trouble;
  }

  /** Makes the data stale unless it is cleared in time. A credential plugin may take minutes to fail. */
  #deadline(ms: number): NodeJS.Timeout {
    return setTimeout(() => {
      this.#retry.overdue(this.#collection.client.delayOf(ms), this.#heardAt);
      this.#host.onChange();
    }, ms).unref();
  }

  #startOver(): void {
    this.#version = '';
    this.#mustList = true;
  }

  #current(asOf: number): void {
    this.#heardAt = Math.max(this.#heardAt, asOf);
    this.#retry.trouble = undefined;
    this.#host.onChange();
  }

  async #list(signal: AbortSignal): Promise<void> {
    const collection = this.#collection;
    const { cluster } = this.#host;
    const { timing } = collection.client;
    const started = Date.now();
    const unseen = new Map<string, ObjectRef>();
    for (const record of cluster.records(collection.kind)) {
      if (!collection.namespace || record.namespace === collection.namespace)
        unseen.set(nameKey(record.namespace, record.name), record);
    }
    const take = (projection: Projection): void => {
      const ref = unseen.size > 0 && refOf(projection);
      if (ref) unseen.delete(nameKey(ref.namespace, ref.name));
      cluster.apply(projection);
    };
    // Any cached version will do at first. Later, a replica that lags must not take the data back in time.
    const resourceVersion = this.#version;
    const query: Record<string, string> = resourceVersion ? { resourceVersion } : {};
    if (resourceVersion && resourceVersion !== '0') query.resourceVersionMatch = 'NotOlderThan';
    const deadline = this.isLoaded ? this.#deadline(timing.request) : undefined;
    this.#version = await collection.list(query, take, signal).finally(() => clearTimeout(deadline));
    for (const ref of unseen.values()) cluster.remove(ref);
    this.#pollMs = Math.max(timing.poll * collection.leisure, POLL_REST * (Date.now() - started));
    this.#mustList = false;
    if (this.isPolling || !this.isLoaded) this.#retry.forgive();
    this.isLoaded = true;
    this.#current(started);
  }

  async #follow(signal: AbortSignal): Promise<void> {
    if (this.isPolling && Date.now() - this.#watchRefusedAt < this.#collection.client.timing.recheck) {
      await pause(this.#pollMs * (1 + Math.random() / 4), signal);
      this.#mustList = true;
    } else if (await this.#hasGoneBack(signal)) this.#startOver();
    else await withChildSignal(signal, (controller) => this.#watchIfAllowed(controller));
  }

  /** A cluster that was restored or made anew has older versions, and a watch from the future just waits. */
  async #hasGoneBack(signal: AbortSignal): Promise<boolean> {
    if (!this.trouble || hasStatus(this.trouble.error, 429)) return false;
    return (await this.#collection.newestVersion(signal)) < Number(this.#version);
  }

  async #watchIfAllowed(controller: AbortController): Promise<void> {
    this.#watching = controller;
    try {
      await this.#watch(controller.signal);
    } catch (error) {
      if (controller.signal.aborted) return;
      if (!hasStatus(error, 403, 405)) throw error;
      this.isPolling = true;
      this.#watchRefusedAt = Date.now();
      this.#host.onChange();
    }
  }

  async #watch(signal: AbortSignal): Promise<void> {
    const { client } = this.#collection;
    const { cluster } = this.#host;
    let openedAt = Infinity;
    let settling: NodeJS.Timeout | undefined;
    const deadline = this.#deadline(client.timing.watchGrace);
    // A watch answers 200 before it says that its version is gone, and before it has caught up.
    const opened = (): void => {
      clearTimeout(deadline);
      openedAt = Date.now();
      settling = setTimeout(() => {
        this.isPolling = false;
        this.#current(openedAt);
      }, client.timing.settle);
    };
    const event = (type: string, projection: Projection, version: string): void => {
      const ref = refOf(projection);
      if (type === 'DELETED' && ref) cluster.remove(ref);
      else if (type !== 'BOOKMARK') cluster.apply(projection);
      this.#version = version || this.#version;
      this.#heardAt = Date.now();
    };
    try {
      await this.#collection.watch(this.#version, { opened, event }, signal);
    } finally {
      clearTimeout(deadline);
      clearTimeout(settling);
      if (Date.now() - openedAt > client.timing.watchGrace) this.#retry.forgive();
    }
    if (Date.now() - openedAt < SHORTEST_WATCH_MS)
      throw unreadableAnswer(client.target, 'the watch ended at once');
    this.#heardAt = Date.now();
    this.#retry.forgive();
  }
}
