import { memoize } from '../../base/memoize.ts';
import type { View } from '../../cluster/view.ts';
import type { Pod } from '../../model/records.ts';
import { passesTaints } from '../../model/taints/matching.ts';
import { verdictOf } from '../../model/taints/verdict.ts';
import { nodeFactsOf, type FactsByNode } from './node-facts.ts';

/** Pods on a node whose taints would keep them out now. */
export interface Misplaced {
  /** Against a taint that says what the node is for, or against any NoExecute taint. */
  readonly despite: readonly Pod[];
  /** Only because the node is cordoned, has failed or is being replaced. */
  readonly transient: readonly Pod[];
}

const NONE: Misplaced = { despite: [], transient: [] };

function find(facts: FactsByNode, pods: readonly Pod[]): Misplaced {
  const [despite, transient]: [Pod[], Pod[]] = [[], []];
  for (const pod of pods) {
    const host = facts.get(pod.nodeName ?? '');
    const { tolerations } = pod.spec;
    if (!host || passesTaints(tolerations, host.node.taints)) continue;
    if (verdictOf(tolerations, host.node.taints).verdict === 'evicted') despite.push(pod);
    // A static pod never meets the scheduler, so NoSchedule means nothing to it.
    else if (pod.owner?.kind !== 'Node')
      (passesTaints(tolerations, host.lasting) ? transient : despite).push(pod);
  }
  return despite.length + transient.length > 0 ? { despite, transient } : NONE;
}

const finderFor = memoize((facts: FactsByNode) => memoize((pods: readonly Pod[]) => find(facts, pods)));

export function misplacedAmong(view: View, pods: readonly Pod[]): Misplaced {
  return finderFor(nodeFactsOf(view))(pods);
}
