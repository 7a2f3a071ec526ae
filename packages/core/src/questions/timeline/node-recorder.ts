import type { View } from '../../cluster/view.ts';
import type { Node } from '../../model/records.ts';
import { poolOf } from '../../providers/pools/index.ts';
import { actorOf, isRoutineTaint } from './actors.ts';
import { afterWrite, type KnownNode } from './known-node.ts';
import { MINUTE, SLACK_MS, type NodeWrite, type Period, type TimelineRecord } from './records.ts';
import { changedParts, CORDON, stateOf } from './state.ts';

/** A node as it was heard of. */
export interface Sighting {
  readonly node: Node;
  readonly isGone?: boolean;
  readonly version: number | undefined;
  readonly time: number;
  /** The start of the gap in watching that this ends. */
  readonly unseenSince?: number;
}

/** Every node as it was known at one time. */
export interface Checkpoint {
  readonly time: number;
  readonly nodes: readonly KnownNode[];
}

/** Our own clock is finer, but what is heard late keeps the API server's time. */
export function timeOf(heard: number, stated: number | undefined, since = -Infinity): number {
  const isLate = stated !== undefined && heard - stated > SLACK_MS;
  return isLate && stated >= since - SLACK_MS ? stated : heard;
}

/** Turns sightings of nodes into writes, by comparing each with what was last known. */
export class NodeRecorder {
  /** By UID. */
  readonly known = new Map<string, KnownNode>();

  /** The records may go further than the checkpoint, as after a crash. */
  constructor(checkpoint: Checkpoint | undefined, records: readonly TimelineRecord[]) {
    for (const node of checkpoint?.nodes ?? []) this.known.set(node.uid, node);
    const since = (checkpoint?.time ?? 0) - MINUTE;
    const later = records.filter(
      (each): each is NodeWrite => each.type === 'write' && (each.within?.to ?? each.time) >= since,
    );
    for (const write of later.toSorted((a, b) => (a.version ?? 0) - (b.version ?? 0)))
      if ((write.version ?? 0) > (this.known.get(write.uid)?.version ?? 0) || write.event === 'left')
        this.note(write);
  }

  note(write: NodeWrite): void {
    if (write.event === 'left') this.known.delete(write.uid);
    else this.known.set(write.uid, afterWrite(this.known.get(write.uid), write));
  }

  /** For a node that was there before anything watched it. */
  meet(view: View, { node, version }: Sighting): void {
    const { name, uid } = node;
    const state = stateOf(node);
    this.known.set(uid, { name, uid, pool: poolOf(view, node)?.name, version, state, first: state });
  }

  leave({ name, uid, pool, state }: KnownNode, time: number, within: Period | undefined): NodeWrite {
    this.known.delete(uid);
    return {
      type: 'write',
      time,
      actor: 'routine',
      node: name,
      uid,
      pool,
      before: state,
      after: '',
      event: 'left',
      within,
    };
  }

  /** Its `before` and `after` are equal where nothing has changed. */
  see(view: View, { node, isGone, version, time: heard, unseenSince }: Sighting): NodeWrite | undefined {
    const { name, uid } = node;
    const known = this.known.get(uid);
    const within = unseenSince === undefined ? undefined : { from: unseenSince, to: heard };
    if (isGone) return known && this.leave(known, heard, within);
    const [before, after] = [known?.state ?? '', stateOf(node)];
    if (known && before === after) return undefined;
    const changed = changedParts({ before, after });
    // After a gap, a cordon is found together with the node controller's answer to it.
    const isCordon =
      changed.includes(CORDON) && changed.every((part) => part === CORDON || isRoutineTaint(view, part));
    const last = isCordon ? node.cordonWritten : node.taintsWritten;
    // What is taken off leaves no writer behind, and is of the same kind as what put it on.
    const likely = last?.manager ?? known?.arrivals?.[isCordon ? CORDON : (changed[0] ?? '')]?.manager;
    const write: NodeWrite = {
      type: 'write',
      time: timeOf(heard, known ? last?.time : node.created, unseenSince ?? heard - 10 * MINUTE),
      actor: known ? actorOf(view, changed, likely) : 'routine',
      node: name,
      uid,
      pool: poolOf(view, node)?.name ?? known?.pool,
      version,
      manager: known && last?.manager,
      before,
      after,
      event: known ? undefined : 'joined',
      within,
    };
    this.note(write);
    return write;
  }
}
