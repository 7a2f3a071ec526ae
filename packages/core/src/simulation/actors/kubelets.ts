import { memoize } from '../../base/memoize.ts';
import { conditionOf, type Node, type Pod } from '../../model/records.ts';
import type { Actor, Run } from '../run.ts';

/** A pod that is still there this long after its grace period is held by something, such as a finalizer. */
const STUCK_AFTER_MS = 60_000;

/** A StatefulSet makes its next pod only once the last has gone, so that room is not free for long. */
const terminatingAmong = memoize((pods: readonly Pod[]) =>
  pods.filter(({ deleting, owner }) => deleting !== undefined && owner?.kind !== 'StatefulSet'),
);

/** Ends terminating pods: at once where a pod is nominated for their room, and elsewhere when some pod still waits. */
export function kubelets(run: Run): Actor {
  const { draft, start } = run;
  const endingOn = (node: Node | undefined): Pod[] =>
    node && conditionOf(node, 'Ready')?.status === 'True'
      ? terminatingAmong(draft.podsOn(node.name)).filter(
          ({ deleting = 0 }) => deleting > draft.now - STUCK_AFTER_MS,
        )
      : [];
  const isEnding = (node: Node): boolean => terminatingAmong(start.view.podsOn(node.name)).length > 0;
  let round = 0;
  return () => {
    const nominated = new Set(round === 0 ? start.view.pendingPods.map((pod) => pod.nominatedNodeName) : []);
    const pods =
      round++ === 1 && run.hasUnplaced
        ? draft.nodes.filter(isEnding).flatMap(endingOn)
        : [...nominated].flatMap((name) => endingOn(draft.node(name ?? '')));
    run.remove(pods);
    return pods.length > 0;
  };
}
