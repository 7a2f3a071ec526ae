import { isBeingDeleted } from '../catalogue/category.ts';
import { memoize } from '../cluster/memoize.ts';
import type { Node, Pod, PodSpec } from '../model/records.ts';
import type { Taint, Toleration } from '../model/taint.ts';
import { selectsNode } from '../selectors/node-selector.ts';
import { blocksScheduling, matchingToleration } from '../taints/matching.ts';

/** Whether these tolerations let the scheduler past a node's taints. */
export function passesTaints(tolerations: readonly Toleration[], taints: readonly Taint[]): boolean {
  return taints.every((taint) => !blocksScheduling(taint) || matchingToleration(tolerations, taint));
}

const selectionKey = memoize(({ fields, nodeTerms }: PodSpec) =>
  JSON.stringify([fields.nodeSelector, nodeTerms]),
);
const choiceKey = memoize((spec: PodSpec) => selectionKey(spec) + JSON.stringify(spec.tolerations));

const knownSubsets = memoize<readonly Node[], Map<string, readonly Node[]>>(() => new Map());

function subset(nodes: readonly Node[], key: string, includes: (node: Node) => boolean): readonly Node[] {
  const known = knownSubsets(nodes);
  const found = known.get(key) ?? nodes.filter(includes);
  known.set(key, found);
  return found;
}

/**
 * The nodes worth putting to the scheduler's filters. Pods that choose nodes alike get the same array.
 * A node that is being deleted is not room.
 */
export function candidateNodes(nodes: readonly Node[], { spec, pinnedTo }: Pod): readonly Node[] {
  const unpinned = { spec, pinnedTo: undefined };
  const selected = subset(
    nodes,
    selectionKey(spec),
    (node) => selectsNode(unpinned, node) && !isBeingDeleted(node),
  );
  const found = subset(selected, choiceKey(spec), ({ taints }) => passesTaints(spec.tolerations, taints));
  return pinnedTo === undefined ? found : found.filter(({ name }) => name === pinnedTo);
}
