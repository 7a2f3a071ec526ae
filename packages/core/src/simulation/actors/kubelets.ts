import { conditionOf, type Pod } from '../../model/records.ts';
import type { Actor, Run } from '../run.ts';

/** A pod that is still there this long after its grace period is held by something, such as a finalizer. */
const STUCK_AFTER_MS = 60_000;

/** Ends terminating pods: at once where a pod is nominated for their room, and elsewhere when some pod still waits. */
export function kubelets(run: Run): Actor {
  const { draft, start } = run;
  // A StatefulSet makes its next pod only once the last has gone, so that room is not free for long.
  const ends = ({ deleting = 0, owner }: Pod): boolean =>
    owner?.kind !== 'StatefulSet' && deleting > draft.now - STUCK_AFTER_MS;
  const endingOn = (name = ''): Pod[] => {
    const node = draft.node(name);
    return node && conditionOf(node, 'Ready')?.status === 'True'
      ? draft.podIndexes.terminating.get(name).filter(ends)
      : [];
  };
  let round = 0;
  return () => {
    const nominated = new Set(round === 0 ? start.view.pendingPods.map((pod) => pod.nominatedNodeName) : []);
    const names =
      round++ === 1 && run.hasUnplaced
        ? [...start.view.podIndexes.terminating.entries()].map(([name]) => name).toSorted()
        : [...nominated];
    const pods = names.flatMap((name) => endingOn(name));
    run.remove(pods);
    return pods.length > 0;
  };
}
