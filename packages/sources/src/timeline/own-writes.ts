import { memoize } from '@taintmap/core';
import { afterWrite, OWN_MANAGER, stateOf, type KnownNode, type OwnWrite } from '@taintmap/core/timeline';
import type { Entry } from '../history/index.ts';

const writesOf = memoize((nodes: Entry['nodes']) =>
  nodes.flatMap(({ name, uid, before, after, status, write }) =>
    write
      ? {
          node: name,
          uid,
          time: Date.parse(write.time),
          before: stateOf(before),
          after: stateOf(after),
          isConfirmed: status === 'changed',
        }
      : [],
  ),
);

/** The edit history in the timeline's form, oldest first. */
export function ownWritesOf(entries: readonly Entry[]): OwnWrite[] {
  return entries
    .flatMap(({ intent: { id, user, reason }, nodes }) => {
      const common = {
        type: 'write',
        actor: 'person',
        manager: OWN_MANAGER,
        edit: { id, user, reason },
      } as const;
      return writesOf(nodes).map((write) => ({ ...common, ...write }));
    })
    .toSorted((a, b) => a.time - b.time);
}

/** By UID, what our own edits alone tell of each node. They are known even if nothing was watching. */
export function knownFromEdits(writes: readonly OwnWrite[]): Map<string, KnownNode> {
  const known = new Map<string, KnownNode>();
  for (const write of writes)
    if (write.isConfirmed) known.set(write.uid, afterWrite(known.get(write.uid), write));
  return known;
}
