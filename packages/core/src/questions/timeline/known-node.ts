import type { Arrival } from '../../model/records.ts';
import { isHandTool, isNodeManager } from './actors.ts';
import type { NodeWrite } from './records.ts';
import { differenceOf, partsOf, withoutParts } from './state.ts';

/** What is remembered of a node for as long as it lives, however old its records are. */
export interface KnownNode {
  readonly name: string;
  readonly uid: string;
  readonly pool?: string;
  readonly version?: number;
  readonly state: string;
  /** What it had when it was first seen, and may have got from its pool. */
  readonly first: string;
  /** By the parts of its state. */
  readonly arrivals?: Readonly<Record<string, Arrival>>;
}

/** The last writer in a gap made a change only if it is the only one, and of its own kind. */
function tellsArrival(write: NodeWrite, changed: number): boolean {
  if (write.event) return false;
  if (!write.within) return true;
  return (
    changed === 1 &&
    write.manager !== undefined &&
    (write.actor === 'routine' || !isNodeManager(write.manager))
  );
}

export function afterWrite(known: KnownNode | undefined, write: NodeWrite): KnownNode {
  const { node: name, uid, time, manager, event, isInferred } = write;
  const { added, removed } = differenceOf(write);
  const state = isInferred && known ? known.state : write.after;
  const began = known?.first ?? (event ? write.after : write.before);
  const first = isInferred && !event ? withoutParts(began, added) : began;
  const held = partsOf(state);
  const news = tellsArrival(write, added.length + removed.length) ? added : [];
  const arrivals = [
    ...Object.entries(known?.arrivals ?? {}).filter(([part]) => !added.includes(part)),
    ...news.map((part): [string, Arrival] => [
      part,
      { time, manager, isByHand: isHandTool(manager) && !partsOf(first).includes(part) },
    ]),
  ].filter(([part]) => held.includes(part));
  return {
    name,
    uid,
    pool: write.pool ?? known?.pool,
    version: write.version ?? known?.version,
    state,
    first,
    arrivals: arrivals.length > 0 ? Object.fromEntries(arrivals) : undefined,
  };
}
