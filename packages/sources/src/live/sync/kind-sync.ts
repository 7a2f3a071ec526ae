import { setMaxListeners } from 'node:events';
import { KINDS, type Kind } from '@taintmap/core';
import { hasStatus } from '../connection/failures.ts';
import { Collection } from './collection.ts';
import type { Discovery } from './discovery.ts';
import { Feed, type FeedEnd, type SyncHost } from './feed.ts';
import { pause, Retry, withChildSignal, type Trouble } from './retry.ts';

export interface KindState {
  readonly kind: Kind;
  /** All that may be read has been, at least once. */
  readonly isLoaded: boolean;
  /** Set when the kind may not be listed in the whole cluster: the namespaces that were read, perhaps none. */
  readonly namespaces: readonly string[] | undefined;
  readonly isPolling: boolean;
  readonly trouble: Trouble | undefined;
}

const WHOLE_CLUSTER = '';
/** A namespace that refused a list is left alone for this many rechecks, as there may be thousands. */
const RECHECKS_AFTER_REFUSAL = 10;

/** Reads one kind as widely as the cluster allows: everywhere, else namespace by namespace, else not at all. */
export class KindSync {
  readonly #kind: Kind;
  readonly #discovery: Discovery;
  readonly #host: SyncHost;
  readonly #retry: Retry;
  readonly #feeds = new Map<string, Feed>();
  readonly #refusedAt = new Map<string, number>();
  #isLoaded = false;
  #isNarrow = false;
  #isSearching = true;

  constructor(kind: Kind, discovery: Discovery, host: SyncHost) {
    this.#kind = kind;
    this.#discovery = discovery;
    this.#host = host;
    this.#retry = new Retry(discovery.client.timing);
  }

  state(): KindState {
    const feeds = [...this.#feeds.values()];
    const loaded = [...this.#feeds].filter(([, feed]) => feed.isLoaded).map(([namespace]) => namespace);
    this.#isLoaded ||= !this.#isSearching && loaded.length === feeds.length;
    const troubles = feeds.flatMap((feed) => feed.trouble ?? []);
    // Once a kind is loaded, a failed search for more of it leaves the data as good as it was.
    const searching = this.#isLoaded ? undefined : this.#retry.trouble;
    return {
      kind: this.#kind,
      isLoaded: this.#isLoaded,
      namespaces: this.#isNarrow && !loaded.includes(WHOLE_CLUSTER) ? loaded.toSorted() : undefined,
      isPolling: feeds.some((feed) => feed.isPolling),
      trouble: troubles.find((trouble) => trouble.isPersistent) ?? troubles[0] ?? searching,
    };
  }

  reconnect(afterSilence: boolean): void {
    if (this.#host.watch) this.#retry.wake();
    for (const feed of this.#feeds.values()) feed.reconnect(afterSilence);
  }

  async run(): Promise<void> {
    const { signal, timing } = this.#discovery.client;
    while (!signal.aborted) {
      await this.#persist(signal, () => this.#read(signal));
      if (!this.#host.watch) return;
      await pause(timing.recheck, signal);
    }
  }

  /** Tries a step until it works. Without watching, a persistent failure ends it too. */
  async #persist(signal: AbortSignal, step: () => Promise<void>): Promise<void> {
    while (!signal.aborted) {
      try {
        await step();
        this.#retry.forgive();
        return;
      } catch (error) {
        if (signal.aborted) return;
        const { isPersistent } = this.#retry.failed(error);
        this.#host.onChange();
        if (isPersistent && !this.#host.watch) return;
        await this.#retry.wait(signal);
      }
    }
  }

  #searched(): void {
    this.#isSearching = false;
    this.#retry.trouble = undefined;
    this.#host.onChange();
  }

  /** What can no longer be read would only grow stale, so it goes with its feed. */
  async #feed(collection: Collection, signal: AbortSignal): Promise<FeedEnd> {
    const { cluster } = this.#host;
    const { namespace = WHOLE_CLUSTER } = collection;
    const feed = new Feed(collection, this.#host);
    this.#feeds.set(namespace, feed);
    if (namespace === WHOLE_CLUSTER) this.#searched();
    const end = await feed.run(signal);
    if (end === 'ended') return end;
    this.#feeds.delete(namespace);
    if (namespace === WHOLE_CLUSTER) {
      this.#isSearching = true;
      this.#isNarrow = end === 'forbidden';
    }
    for (const record of cluster.records(this.#kind))
      if (namespace === WHOLE_CLUSTER || record.namespace === namespace) cluster.remove(record);
    this.#host.onChange();
    return end;
  }

  async #read(signal: AbortSignal): Promise<void> {
    for (const version of await this.#discovery.versionsOf(this.#kind)) {
      const whole = new Collection(this.#discovery.client, this.#kind, version);
      let end = await this.#feed(whole, signal);
      while (end === 'forbidden') {
        await withChildSignal(signal, (narrow) => this.#readNarrowly(whole, version, narrow));
        if (!this.#host.watch) return;
        this.#feeds.clear();
        end = await this.#feed(whole, signal);
      }
      if (end === 'ended') return;
    }
    this.#searched();
  }

  /** Ends when the whole cluster may be listed after all, or once it is read if there is to be no watching. */
  async #readNarrowly(whole: Collection, version: string, controller: AbortController): Promise<void> {
    const { signal } = controller;
    const { client } = whole;
    const running = new Map<string, Promise<void>>();
    setMaxListeners(0, signal);
    const search = async (): Promise<void> => {
      const namespaces = KINDS[this.#kind].namespaced ? await this.#discovery.namespacesFor(this.#kind) : [];
      const longAgo = Date.now() - RECHECKS_AFTER_REFUSAL * client.timing.recheck;
      for (const namespace of namespaces) {
        if (this.#feeds.has(namespace) || (this.#refusedAt.get(namespace) ?? 0) > longAgo) continue;
        const read = async (): Promise<void> => {
          const end = await this.#feed(new Collection(client, this.#kind, version, namespace), signal);
          if (end !== 'ended' && namespaces.length > 1) this.#refusedAt.set(namespace, Date.now());
        };
        running.set(namespace, read());
      }
      this.#searched();
    };
    while (!signal.aborted) {
      await this.#persist(signal, search);
      if (!this.#host.watch) break;
      await pause(client.timing.recheck, signal);
      const isOpen = await whole.newestVersion(signal).then(
        () => true,
        (error: unknown) => hasStatus(error, 404),
      );
      if (isOpen) controller.abort();
    }
    await Promise.all(running.values());
  }
}
