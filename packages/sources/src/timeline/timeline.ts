import { join } from 'node:path';
import { coverageGap, type Node, type View } from '@taintmap/core';
import type { TimelineBasis } from '@taintmap/core/schemas';
import { ACTORS, MINUTE, type Actor, type Log, type Sighting } from '@taintmap/core/timeline';
import { historyOf } from '../history/index.ts';
import type { Source } from '../source.ts';
import { stateFolder } from '../state-folder.ts';
import { deletionEventsOf, type DeletionEvents } from './events.ts';
import { TimelineFolder, type Stored } from './folder.ts';
import { ownWritesOf } from './own-writes.ts';
import { gapsBetween } from './periods.ts';
import { Recollection } from './recollection.ts';

/** What a question about the past is asked of. */
export interface Reading {
  readonly view: View;
  readonly log: Log;
  readonly basis: TimelineBasis;
  /** For files, the newest time in them. */
  readonly now: number;
}

export function sightingOf({ changing }: Source, node: Node, time: number): Sighting {
  return { node, time, version: changing?.cluster.versionOf(node.name) };
}

/** The nodes at one moment. */
export interface Start {
  readonly view: View;
  readonly time: number;
  readonly sightings: readonly Sighting[];
}

export function startOf(source: Source): Start {
  // Not the source's own view, which may have files laid over it.
  const view = source.changing?.cluster.view() ?? source.view();
  const time = source.changing ? Date.now() : view.now;
  return { view, time, sightings: view.nodes.map((node) => sightingOf(source, node, time)) };
}

/** What is stored of a source, brought up to one moment. It writes nothing. */
export class Timeline {
  readonly source: Source;
  readonly known: Recollection;
  readonly folder: TimelineFolder | undefined;
  readonly #cluster: string | undefined;
  #events: DeletionEvents = {
    events: [],
    gap: 'pods that were deleted unwatched: the events are still being read.',
  };

  private constructor(source: Source, known: Recollection, cluster?: string, folder?: TimelineFolder) {
    this.source = source;
    this.known = known;
    this.folder = folder;
    this.#cluster = cluster;
  }

  static async open(
    source: Source,
    start = startOf(source),
    actors: readonly Actor[] = ACTORS,
  ): Promise<Timeline> {
    const cluster = (await source.writer?.identity())?.id;
    const isLive = cluster !== undefined && source.status().type === 'live';
    const folder = isLive ? new TimelineFolder(join(stateFolder(), 'timeline'), cluster) : undefined;
    const { past } = source.changing ?? {};
    const watched = past ? [{ from: past.since, to: start.time }] : [];
    const stored: Stored = (await folder?.read(actors)) ?? {
      records: past?.records ?? [],
      watched,
      damage: [],
    };
    const timeline = new Timeline(source, new Recollection(stored, start.time), cluster, folder);
    timeline.known.resume(start.view, start.sightings, start.time);
    await timeline.readHistory();
    return timeline;
  }

  async readHistory(): Promise<void> {
    if (this.#cluster === undefined) return;
    // An Apply says what is wrong with a history that cannot be read, and the rest of the past is still of use.
    const listing = await historyOf(this.source)
      .list(this.#cluster)
      .catch(() => undefined);
    if (listing) this.known.setOwn(ownWritesOf(listing.entries));
  }

  async infer(): Promise<void> {
    this.#events = await deletionEventsOf(this.source);
    this.known.infer(this.source.view(), this.#events);
  }

  /** Puts what is known into the source's views. */
  share(): void {
    const cluster = this.source.changing?.cluster;
    if (!cluster) return;
    this.known.annotate(cluster);
    this.known.publish(cluster, Date.now());
  }

  read(
    own: Pick<TimelineBasis, 'storage'> & { readonly watched: TimelineBasis['gaps'] } = {
      storage: 'none',
      watched: [],
    },
  ): Reading {
    const view = this.source.view();
    const { records, damage } = this.known;
    const newest = (): number => records.reduce((last, { time }) => Math.max(last, time), view.now);
    const now = this.source.changing
      ? Math.max(Date.now(), ...own.watched.map(({ to }) => to))
      : newest() + MINUTE;
    const watched = [...this.known.watched, ...own.watched];
    const unread = (['Node', 'Pod'] as const).flatMap((kind) => {
      const gap = coverageGap(view.coverage(kind));
      return gap
        ? `${kind === 'Node' ? 'changes to nodes' : 'deleted pods'}: not every ${kind} was read, since ${gap}.`
        : [];
    });
    const isUnwritten =
      !this.source.changing &&
      view.nodes.some(({ taints }) => taints.length > 0) &&
      !view.nodes.some((node) => node.taintsWritten);
    const notChecked = [
      ...unread,
      ...(isUnwritten
        ? [
            'who wrote the taints, and when: the files hold no managedFields. Save them with kubectl get --show-managed-fields.',
          ]
        : []),
      ...(this.#events.gap ? [this.#events.gap] : []),
      ...damage,
    ];
    const basis = {
      watchedSince:
        watched.length > 0 ? watched.reduce((first, { from }) => Math.min(first, from), now) : undefined,
      gaps: gapsBetween(
        watched,
        now,
        own.watched.length > 0 && this.source.status().freshness.state !== 'live',
      ),
      eventsSince: this.#events.since,
      storage: own.storage,
      notChecked,
    };
    return { view, log: { records: [...records], own: this.known.own }, basis, now };
  }
}

/** The past of a loaded source that nothing in this process records. */
export async function readTimeline(source: Source): Promise<Reading> {
  const timeline = await Timeline.open(source);
  await timeline.infer();
  return timeline.read();
}

/** Tells a command's views what servers and edits have recorded, without the cost of churn and events. */
export async function recall(source: Source): Promise<void> {
  // The past only adds to an answer, which stands even if the cluster does not say which it is.
  const timeline = await Timeline.open(source, startOf(source), ['person', 'program']).catch(() => undefined);
  timeline?.share();
}
