import type { Actor, Run } from '../run.ts';

/** The pod garbage collector deletes every pod of a node that is gone, whatever it tolerates. */
export function lostNodes(run: Run): Actor {
  const names = [...(run.start.scenario.lose ?? [])];
  return function* act() {
    const pods = names.splice(0).flatMap((name) => run.draft.podsOn(name));
    yield* run.delete(pods, { type: 'node-lost' });
    return pods.length > 0;
  };
}
