import { apiVersionOf, isObject, KINDS, type Kind, type Projection } from '@taintmap/core';
import type { Answer, Client, Sink } from '../connection/client.ts';
import { detailsOf, statusFailure } from '../connection/failures.ts';
import { PROTOBUF, type Status } from '../decode/envelope.ts';
import { itemDecoder } from '../decode/item-decoder.ts';
import { JsonList, JsonWatch } from '../decode/json-streams.ts';
import { ProtobufList } from '../decode/protobuf-list.ts';
import { ProtobufWatch } from '../decode/protobuf-watch.ts';
import { CutShort, type ListMeta, type WatchListener } from '../decode/streams.ts';

type Query = Readonly<Record<string, string>>;

/** The watch cache ignores this at version 0. It bounds a page where etcd has to answer. */
const PAGE_SIZE = '2000';

/** Every answer rests on these two kinds. The rest only add to what can be checked. */
export function isEssential(kind: Kind): boolean {
  return kind === 'Node' || kind === 'Pod';
}

/** One kind's objects at one address, in the whole cluster or in one namespace. */
export class Collection {
  readonly client: Client;
  readonly kind: Kind;
  readonly namespace: string | undefined;
  readonly #apiVersion: string;
  readonly #path: string;
  #isJsonOnly: boolean;

  constructor(client: Client, kind: Kind, version?: string, namespace?: string) {
    const { group, resource, custom } = KINDS[kind];
    this.client = client;
    this.kind = kind;
    this.namespace = namespace;
    this.#isJsonOnly = custom;
    this.#apiVersion = apiVersionOf(kind, version);
    const scope = namespace ? `/namespaces/${encodeURIComponent(namespace)}` : '';
    this.#path = `/${group ? 'apis' : 'api'}/${this.#apiVersion}${scope}/${resource}`;
  }

  /** How many times longer than for nodes and pods its watches last, and its polls wait. */
  get leisure(): number {
    return isEssential(this.kind) ? 1 : 6;
  }

  /** A role can grant one name, and the API server holds it against this selector. */
  #addressOf(query: Query): string {
    const { only } = KINDS[this.kind];
    const selector = only && { fieldSelector: `metadata.name=${only.name}` };
    return `${this.#path}?${new URLSearchParams({ ...query, ...selector }).toString()}`;
  }

  #open(query: Query, silenceMs: number, signal: AbortSignal): Promise<Answer> {
    const accept = this.#isJsonOnly ? 'application/json' : `${PROTOBUF}, application/json`;
    const path = this.#addressOf(query);
    return this.client.stream(path, { accept, compress: !query.watch, silenceMs, signal });
  }

  /** After protobuf that is wrong, not merely cut short, JSON is asked for. Some gateways mangle binary bodies. */
  async #read(answer: Answer, sink: Sink): Promise<void> {
    try {
      await answer.readInto(sink);
    } catch (error) {
      const { isUnreadable, cause } = detailsOf(error);
      if (isUnreadable && !(cause instanceof CutShort)) this.#isJsonOnly ||= answer.isProtobuf;
      throw error;
    }
  }

  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    return (isEssential(this.kind) ? this.client.essentialLimiter : this.client.limiter).add(task);
  }

  /** Hands over each item as it arrives, through all pages, and gives the version to watch from. */
  list(query: Query, item: (projection: Projection) => void, signal: AbortSignal): Promise<string> {
    const { kind, client } = this;
    // A continue token holds its own version, and the server refuses another beside it.
    const { resourceVersion: _, resourceVersionMatch: _match, ...selectors } = query;
    return this.#inTurn(async () => {
      const decode = itemDecoder(kind);
      const options = { kind, apiVersion: this.#apiVersion };
      let meta: ListMeta = { resourceVersion: '', continueToken: '' };
      const listener = { item, done: (page: ListMeta) => void (meta = page) };
      do {
        const page = meta.continueToken ? { ...selectors, continue: meta.continueToken } : query;
        const answer = await this.#open({ ...page, limit: PAGE_SIZE }, client.timing.list, signal);
        await this.#read(
          answer,
          answer.isProtobuf ? new ProtobufList(decode, listener) : new JsonList(options, listener),
        );
      } while (meta.continueToken);
      return meta.resourceVersion;
    });
  }

  /** Resolves when the server ends the watch. */
  async watch(
    resourceVersion: string,
    { opened, event }: { readonly opened: () => void; readonly event: WatchListener['event'] },
    signal: AbortSignal,
  ): Promise<void> {
    const { kind, client } = this;
    const longest = client.timing.watch * this.leisure;
    const seconds = Math.ceil((longest * (0.75 + Math.random() / 4)) / 1000);
    const query = {
      watch: 'true',
      resourceVersion,
      allowWatchBookmarks: 'true',
      timeoutSeconds: String(seconds),
    };
    const error = ({ code, message = '' }: Status): void => {
      throw statusFailure(client.target, code, message);
    };
    const answer = await this.#inTurn(() =>
      this.#open(query, seconds * 1000 + client.timing.watchGrace, signal),
    );
    opened();
    await this.#read(
      answer,
      answer.isProtobuf
        ? new ProtobufWatch(itemDecoder(kind), { event, error })
        : new JsonWatch({ kind, apiVersion: this.#apiVersion }, { event, error }),
    );
  }

  /** The store's newest version, from a list of one item. It also proves the right to list. */
  async newestVersion(signal: AbortSignal): Promise<number> {
    const list = await this.#inTurn(() => this.client.json(this.#addressOf({ limit: '1' }), { signal }));
    return Number(isObject(list) && isObject(list.metadata) ? list.metadata.resourceVersion : undefined);
  }
}
