import { setTimeout as sleep } from 'node:timers/promises';
import type { Cluster, Node } from '@taintmap/core';
import {
  MINUTE,
  PodRecorder,
  type NodeWrite,
  type Sighting,
  type TimelineRecord,
} from '@taintmap/core/timeline';
import type { Source } from '../source.ts';
import type { TimelineFolder } from './folder.ts';
import { withinLimits } from './limits.ts';
import { HEARTBEAT_MS, Watching } from './periods.ts';
import { Tally } from './tally.ts';
import { sightingOf, startOf, Timeline, type Reading } from './timeline.ts';

const FLUSH_MS = 150;
const TICK_MS = 2000;
const LONGEST_LOAD_MS = 30_000;
const REST = 5;
const CHECKPOINT_MS = 10 * MINUTE;

/** Records a cluster's changes for as long as it is open. It starts once nodes and pods are loaded. */
export class Recorder {
  readonly tally = new Tally();
  readonly #source: Source;
  readonly #cluster: Cluster;
  readonly #pods = new PodRecorder();
  readonly #watching = new Watching();
  readonly #closing = new AbortController();
  readonly #unsubscribe: () => void;
  readonly #onUnstored: (message: string) => void;
  #sightings: Sighting[] = [];
  #opening: Promise<void> | undefined;
  #inferring: Promise<void> | undefined;
  #timeline: Timeline | undefined;
  #flushing: NodeJS.Timeout | undefined;
  #sharing: NodeJS.Timeout | undefined;
  #restMs = 0;
  #ticking: NodeJS.Timeout | undefined;
  #saving = Promise.resolve();
  /** Why the folder cannot be written, while it cannot. */
  #unstored: string | undefined;
  /** They wait for a full disk to have room again. */
  #unsaved: TimelineRecord[] = [];
  readonly #doneAt = { heartbeat: 0, past: 0, checkpoint: 0 };

  constructor(source: Source, cluster: Cluster, onUnstored: (message: string) => void = () => {}) {
    this.#source = source;
    this.#cluster = cluster;
    this.#onUnstored = onUnstored;
    this.#unsubscribe = source.subscribe(() => this.#follow());
    this.#follow();
  }

  #follow(): void {
    const { ready, freshness } = this.#source.status();
    if (!ready || this.#closing.signal.aborted) return;
    this.#opening ??= this.#open();
    const gap = this.#watching.note(
      freshness.state === 'live',
      Date.now(),
      freshness.state === 'stale' ? freshness.since : undefined,
    );
    // After a short one, the watch itself tells what it missed.
    if (gap && gap.to - gap.from > HEARTBEAT_MS) void this.#infer();
  }

  async #open(): Promise<void> {
    const start = startOf(this.#source);
    this.#watching.note(true, start.time);
    this.#cluster.observer = {
      node: (former, node) => this.#hear(former, node),
      pod: (former, pod) => {
        this.#pods.hear(former, pod, Date.now);
        if (this.#pods.isWaiting) this.#flushSoon();
      },
    };
    const { signal } = this.#closing;
    this.#ticking = setInterval(() => this.#tick(), TICK_MS).unref();
    while (!signal.aborted && !this.#timeline) {
      // The source's own status tells why the cluster does not say which it is.
      this.#timeline = await Timeline.open(this.#source, start).catch(() =>
        sleep(TICK_MS, undefined, { ref: false }),
      );
    }
    this.#flush();
    this.#timeline?.share();
    this.#inferring = this.#infer();
  }

  async #infer(): Promise<void> {
    await this.#timeline?.infer();
    if (this.#closing.signal.aborted) return;
    this.#timeline?.share();
    this.#save(true);
  }

  #hear(former: Node | undefined, node: Node | undefined): void {
    const isSame = former?.uid === node?.uid;
    if (isSame && former?.taints === node?.taints && former?.unschedulable === node?.unschedulable) return;
    this.#follow();
    const { unseenSince } = this.#watching;
    const sighting = (of: Node): Sighting => ({ ...sightingOf(this.#source, of, Date.now()), unseenSince });
    if (former && !isSame) this.#sightings.push({ ...sighting(former), isGone: true });
    if (node) this.#sightings.push(sighting(node));
    this.#flushSoon();
  }

  #flushSoon(): void {
    this.#flushing ??= setTimeout(() => this.#flush(), FLUSH_MS).unref();
  }

  /** A bulk edit comes node by node, and is handled on one view. */
  #flush(): void {
    clearTimeout(this.#flushing);
    this.#flushing = undefined;
    const timeline = this.#timeline;
    if (!timeline || (this.#sightings.length === 0 && !this.#pods.isWaiting)) return;
    const { known } = timeline;
    const view = this.#cluster.view();
    // Nodes that may no longer be read have not left.
    const sightings = this.#sightings.splice(0).filter(({ isGone }) => !isGone || view.isComplete('Node'));
    const writes = sightings.flatMap((sighting): NodeWrite | [] => known.nodes.see(view, sighting) ?? []);
    for (const write of writes) this.#pods.noteWrite(write);
    known.annotate(
      this.#cluster,
      writes.map(({ uid }) => uid),
    );
    const records = [...writes, ...this.#pods.deletions(this.#cluster.view(), Date.now())];
    for (const record of records) {
      known.add(record);
      this.tally.count(record);
    }
    if (this.#pods.isWaiting) this.#flushSoon();
    if (records.length > 0) this.#save(false);
    if (records.some(({ actor }) => actor !== 'routine')) this.#shareSoon(timeline);
  }

  /** A long Apply asks for this at every flush, so it rests for longer than it works. */
  #shareSoon(timeline: Timeline): void {
    const share = async (): Promise<void> => {
      const start = performance.now();
      await timeline.readHistory();
      timeline.share();
      this.#restMs = Math.min(REST * (performance.now() - start), HEARTBEAT_MS);
      this.#sharing = undefined;
    };
    this.#sharing ??= setTimeout(() => void share(), this.#restMs).unref();
  }

  #isDue(task: 'heartbeat' | 'past' | 'checkpoint', every: number): boolean {
    const isDue = Date.now() - this.#doneAt[task] >= every;
    if (isDue) this.#doneAt[task] = Date.now();
    return isDue;
  }

  #tick(): void {
    this.#follow();
    const known = this.#timeline?.known;
    if (!known) return;
    const isLive = this.#watching.unseenSince === undefined;
    const records = isLive ? this.#pods.follow(() => this.#cluster.view(), Date.now()) : [];
    for (const record of records) known.add(record);
    if (this.#isDue('past', MINUTE)) known.publish(this.#cluster, Date.now());
    if (this.#isDue('heartbeat', HEARTBEAT_MS) || records.length > 0)
      this.#save(this.#isDue('checkpoint', CHECKPOINT_MS));
  }

  /** The checkpoint goes last: it must never be ahead of the records. */
  #save(withCheckpoint: boolean): void {
    const { known, folder } = this.#timeline ?? {};
    if (!known) return;
    const records = known.takeFresh();
    const watched = this.#watching.periods;
    const checkpoint = withCheckpoint && { time: Date.now(), nodes: [...known.nodes.known.values()] };
    const write = async (to: TimelineFolder): Promise<void> => {
      for (const record of records) this.#unsaved.push(record);
      try {
        if (this.#unsaved.length > 0) await to.append(this.#unsaved);
        this.#unsaved = [];
        await to.saveWatched(watched);
        if (checkpoint) await to.saveCheckpoint(checkpoint).then(() => to.prune());
        this.#unstored = undefined;
      } catch (error) {
        const why = `${to.path} cannot be written (${(error as NodeJS.ErrnoException).code})`;
        if (this.#unstored === undefined) this.#onUnstored(`The timeline is kept in memory only: ${why}.`);
        this.#unstored = why;
        if (checkpoint) this.#unsaved = withinLimits(this.#unsaved, checkpoint.time);
      }
    };
    if (folder) this.#saving = this.#saving.then(() => write(folder));
  }

  /** Undefined until the cluster is loaded and has said which it is. */
  async read(): Promise<Reading | undefined> {
    await Promise.race([this.#opening, sleep(LONGEST_LOAD_MS, undefined, { ref: false })]);
    // What was watched need not wait for a long list of events.
    await Promise.race([this.#inferring, sleep(TICK_MS, undefined, { ref: false })]);
    await this.#timeline?.readHistory();
    this.#follow();
    this.#flush();
    await this.#saving;
    const isStored = this.#timeline?.folder && this.#unstored === undefined;
    return this.#timeline?.read({ storage: isStored ? 'disk' : 'memory', watched: this.#watching.periods });
  }

  async close(): Promise<void> {
    this.#follow();
    this.#flush();
    this.#closing.abort();
    this.#unsubscribe();
    this.#cluster.observer = undefined;
    clearInterval(this.#ticking);
    clearTimeout(this.#sharing);
    clearTimeout(this.#flushing);
    this.#save(true);
    await this.#saving;
  }
}
