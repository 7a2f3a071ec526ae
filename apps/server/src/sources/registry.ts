import { randomBytes } from 'node:crypto';
import type { SourceSummary } from '@taintmap/api';
import { UserError } from '@taintmap/core';
import type { Source } from '@taintmap/sources';
import type { Recorder } from '@taintmap/sources/timeline';
import { OpenSource } from './open-source.ts';
import { readOnly } from './read-only.ts';
import { sourceId } from './source-id.ts';

/** A source that the page may switch to. It is opened on first use. */
export interface Offer {
  readonly type: 'live' | 'demo';
  readonly name: string;
  readonly open: () => Source | Promise<Source>;
}

export interface RegistryOptions {
  readonly initial: Source;
  /** Asked at each use, since a kubeconfig changes while the server runs. */
  readonly offers: () => readonly Offer[];
  readonly readOnly: boolean;
  /** Where it is not the flag. */
  readonly readOnlyReason?: string | undefined;
  readonly record?: (source: Source) => Recorder | undefined;
}

/** Keeps a source open until it is released. */
export interface Lease {
  readonly opened: OpenSource;
  readonly release: () => void;
}

export const CONTEXT_IDLE_MS = 10 * 60_000;
export const UPLOAD_IDLE_MS = 60 * 60_000;
export const MOST_UPLOADS = 5;

interface Entry {
  readonly opened: OpenSource;
  /** Absent for a source that stays open. */
  readonly idleMs: number | undefined;
  leases: number;
  timer?: NodeJS.Timeout;
}

/** The sources of one server: the one it started with, other contexts while they are in use, and uploads. */
export class SourceRegistry {
  readonly initial: OpenSource;
  readonly #served: (source: Source) => Source;
  readonly #record: RegistryOptions['record'];
  readonly #offers: () => ReadonlyMap<string, Offer>;
  readonly #entries = new Map<string, Entry>();
  readonly #opening = new Map<string, Promise<Entry>>();
  /** Least recently used first. */
  readonly #uploads = new Set<string>();
  readonly #listeners = new Set<() => void>();

  constructor(options: RegistryOptions) {
    this.#served = (source) => (options.readOnly ? readOnly(source, options.readOnlyReason) : source);
    this.#record = options.record;
    this.#offers = () => new Map(options.offers().map((offer) => [sourceId(offer), offer]));
    this.initial = this.#add(sourceId(options.initial.status()), options.initial, undefined).opened;
  }

  readonly #changed = (): void => {
    for (const listener of this.#listeners) listener();
  };

  #add(id: string, source: Source, idleMs: number | undefined): Entry {
    const served = this.#served(source);
    const opened = new OpenSource(id, served, this.#changed, this.#record?.(served));
    const entry: Entry = { opened, idleMs, leases: 0 };
    this.#entries.set(id, entry);
    this.#startIdling(entry);
    this.#changed();
    return entry;
  }

  #startIdling(entry: Entry): void {
    if (entry.idleMs === undefined || this.#entries.get(entry.opened.id) !== entry) return;
    entry.timer = setTimeout(() => void this.#drop(entry.opened.id), entry.idleMs).unref();
  }

  async #drop(id: string): Promise<void> {
    const entry = this.#entries.get(id);
    clearTimeout(entry?.timer);
    this.#entries.delete(id);
    this.#uploads.delete(id);
    await entry?.opened.close();
  }

  #open(id: string): Promise<Entry> {
    const offer = this.#offers().get(id);
    if (!offer) throw notFound(id);
    // The demo's edits live only in memory, so dropping it would lose them.
    const idleMs = offer.type === 'demo' ? undefined : CONTEXT_IDLE_MS;
    const opening =
      this.#opening.get(id) ??
      Promise.resolve()
        .then(offer.open)
        .then((source) => this.#add(id, source, idleMs))
        .finally(() => this.#opening.delete(id));
    this.#opening.set(id, opening);
    return opening;
  }

  async lease(id: string): Promise<Lease> {
    const entry = this.#entries.get(id) ?? (await this.#open(id));
    if (this.#uploads.delete(id)) this.#uploads.add(id);
    clearTimeout(entry.timer);
    entry.leases++;
    return {
      opened: entry.opened,
      release: () => {
        if (--entry.leases === 0) this.#startIdling(entry);
      },
    };
  }

  /** Past the cap, the upload that was used longest ago is dropped. */
  addUpload(source: Source): OpenSource {
    const id = `upload-${randomBytes(6).toString('hex')}`;
    this.#uploads.add(id);
    for (const oldest of [...this.#uploads].slice(0, -MOST_UPLOADS)) void this.#drop(oldest);
    return this.#add(id, source, UPLOAD_IDLE_MS).opened;
  }

  async removeUpload(id: string): Promise<void> {
    if (!this.#uploads.has(id)) throw notFound(id);
    await this.#drop(id);
  }

  opened(): OpenSource[] {
    return [...this.#entries.values()].map((entry) => entry.opened);
  }

  /** The first is the one that the server started with. */
  list(): SourceSummary[] {
    const summary = ({ id, source }: OpenSource): SourceSummary => {
      const { type, name } = source.status();
      return { id, type, name };
    };
    const offers = [...this.#offers()].filter(([id]) => id !== this.initial.id);
    const uploads = this.opened().filter(({ id }) => this.#uploads.has(id));
    return [
      summary(this.initial),
      ...offers.map(([id, { type, name }]) => ({ id, type, name })),
      ...uploads.map(summary),
    ];
  }

  /** Calls back, perhaps very often, when any open source changes. Returns the way to stop. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#opening.values());
    await Promise.allSettled([...this.#entries.keys()].map((id) => this.#drop(id)));
  }
}

function notFound(id: string): UserError {
  return id.startsWith('upload-')
    ? new UserError('not-found', 'This upload is no longer held by the server.', 'Upload the files again.')
    : new UserError(
        'not-found',
        `This server has no source with the ID "${id}".`,
        'Choose one of the sources that it lists, or start taintmap without --context to offer every context.',
      );
}
