import type { Actor, Run } from '../run.ts';

/** The pod garbage collector deletes every pod of a node that is gone, whatever it tolerates. */
export function lostNodes(run: Run): Actor {
  const names = [...(run.start.scenario.lose ?? [])];
  return () => ({
    deletes: names.splice(0).flatMap((name) => run.draft.podsOn(name)),
    deletion: { type: 'node-lost' },
  });
}
