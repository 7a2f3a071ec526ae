import { isBeingDeleted } from '../catalogue/category.ts';
import { memoize } from '../cluster/memoize.ts';
import type { Node, Pod, PodSpec } from '../model/records.ts';
import type { Taint, Toleration } from '../model/taint.ts';
import { selectsNode } from '../selectors/node-selector.ts';
import { blockingTaints } from '../taints/matching.ts';

export type TaintTest = (taints: readonly Taint[]) => boolean;

/** Whether these tolerations let the scheduler past a node's taints. Each pair of lists is judged once. */
export const passesTaints = memoize((tolerations: readonly Toleration[]): TaintTest =>
  memoize((taints: readonly Taint[]) => blockingTaints(tolerations, taints).length === 0),
);

const choiceKey = memoize(({ tolerations, fields, nodeTerms }: PodSpec) =>
  JSON.stringify([tolerations, fields.nodeSelector, nodeTerms]),
);

const knownCandidates = memoize<readonly Node[], Map<string, readonly Node[]>>(() => new Map());

/**
 * The nodes worth putting to the scheduler's filters. Pods that choose nodes alike get the same array.
 * A node that is being deleted is not room.
 */
export function candidateNodes(nodes: readonly Node[], pod: Pod): readonly Node[] {
  const known = knownCandidates(nodes);
  const key = choiceKey(pod.spec);
  let found = known.get(key);
  if (!found) {
    const passes = passesTaints(pod.spec.tolerations);
    const unpinned = { spec: pod.spec, pinnedTo: undefined };
    found = nodes.filter(
      (node) => passes(node.taints) && selectsNode(unpinned, node) && !isBeingDeleted(node),
    );
    known.set(key, found);
  }
  return pod.pinnedTo === undefined ? found : found.filter(({ name }) => name === pod.pinnedTo);
}
