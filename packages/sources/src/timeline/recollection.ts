import { answer, type Cluster, type View } from '@taintmap/core';
import {
  clarified,
  inferDeletions,
  inferWrites,
  MINUTE,
  NodeRecorder,
  partsOf,
  pastOf,
  type Deletion,
  type KnownNode,
  type Log,
  type NodeWrite,
  type OwnWrite,
  type Period,
  type Sighting,
  type TimelineRecord,
} from '@taintmap/core/timeline';
import type { DeletionEvents } from './events.ts';
import type { Stored } from './folder.ts';
import { withinLimits } from './limits.ts';
import { knownFromEdits } from './own-writes.ts';

/** All that is known of one cluster's past: what was stored, and what has been learnt since. */
export class Recollection implements Log {
  records: TimelineRecord[];
  own: readonly OwnWrite[] = [];
  readonly nodes: NodeRecorder;
  /** By other processes. */
  readonly watched: readonly Period[];
  readonly damage: readonly string[];
  /** Those that are not stored yet. */
  #fresh: TimelineRecord[] = [];
  /** The nodes that were met for the first time, as they were then. */
  #strangers: Sighting[] = [];
  #edited = new Map<string, KnownNode>();

  constructor({ records, checkpoint, watched, damage }: Stored, now: number) {
    this.records = withinLimits(records, now);
    this.nodes = new NodeRecorder(checkpoint, records);
    this.watched = watched;
    this.damage = damage;
  }

  add(record: TimelineRecord): void {
    if (record.type === 'write' && record.before === record.after && !record.isInferred) return;
    this.records.push(record);
    this.#fresh.push(record);
  }

  takeFresh(): TimelineRecord[] {
    return this.#fresh.splice(0);
  }

  setOwn(own: readonly OwnWrite[]): void {
    this.own = own;
    this.#edited = knownFromEdits(own);
  }

  /** Records how the nodes differ from when they were last known. */
  resume(view: View, sightings: readonly Sighting[], now: number): void {
    if (!view.isComplete('Node') && sightings.length === 0) return;
    const unseenSince = Math.min(now, this.watched.reduce((last, { to }) => Math.max(last, to), 0) || now);
    const gone = new Map(this.nodes.known);
    for (const sighting of sightings) {
      const known = gone.get(sighting.node.uid);
      gone.delete(sighting.node.uid);
      // A server that is watching now may have heard of a later version already.
      const isBehind = (known?.version ?? 0) > (sighting.version ?? Infinity) && now - unseenSince < MINUTE;
      if (!known) {
        this.nodes.meet(view, sighting);
        this.#strangers.push(sighting);
      } else if (!isBehind) {
        const write = this.nodes.see(view, { ...sighting, unseenSince });
        if (write) this.add(write);
      }
    }
    for (const known of gone.values()) this.add(this.nodes.leave(known, now, { from: unseenSince, to: now }));
  }

  /** Adds what the cluster still holds of the times when nothing was watching. */
  infer(view: View, { events }: DeletionEvents): void {
    const inferred = this.#strangers.splice(0).flatMap(({ node }) => inferWrites(view, node));
    // Events seldom last longer than this.
    const recent = this.records.filter(({ time }) => time > view.now - 24 * 60 * MINUTE);
    const writes = [
      ...recent.filter((each): each is NodeWrite => each.type === 'write'),
      ...this.own,
      ...inferred,
    ];
    const known = this.records.filter((each): each is Deletion => each.type === 'deletion');
    const deletions = inferDeletions(view, events, writes, known);
    for (const write of clarified(inferred, deletions)) {
      this.add(write);
      if (this.nodes.known.has(write.uid)) this.nodes.note(write);
    }
    for (const deletion of deletions) this.add(deletion);
  }

  /** Lets every other answer know how these nodes got their taints. */
  annotate(cluster: Cluster, uids: Iterable<string> = this.nodes.known.keys()): void {
    for (const uid of uids) {
      const known = this.nodes.known.get(uid);
      if (!known) continue;
      const edited = Object.entries(this.#edited.get(uid)?.arrivals ?? {}).filter(([part]) =>
        partsOf(known.state).includes(part),
      );
      const arrivals = { ...known.arrivals };
      // Only the history knows of a taint that we put back before anything watched.
      for (const [part, arrival] of edited)
        if ((arrivals[part]?.time ?? 0) < arrival.time + MINUTE) arrivals[part] = arrival;
      cluster.setArrivals(known, Object.keys(arrivals).length > 0 ? arrivals : undefined);
    }
  }

  /** Lets every other answer know of the last hour. */
  publish(cluster: Cluster, now: number): void {
    this.records = withinLimits(this.records, now);
    cluster.setPast(answer(pastOf(this, now)));
  }
}
