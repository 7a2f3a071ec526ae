import { memoize } from '../base/memoize.ts';
import { selectedAmong, toleratedAmong } from '../kubernetes/scheduler/node-subsets.ts';
import type { Node, Pod } from '../model/records.ts';
import { isBeingDeleted } from '../providers/catalogue/category.ts';

const staying = memoize((nodes: readonly Node[]) =>
  nodes.some(isBeingDeleted) ? nodes.filter((node) => !isBeingDeleted(node)) : nodes,
);

/**
 * The nodes worth putting to the scheduler's filters. Pods that choose nodes alike get the same array.
 * A node that is being deleted is not room.
 */
export function candidateNodes(nodes: readonly Node[], { spec, pinnedTo }: Pod): readonly Node[] {
  const found = toleratedAmong(staying(selectedAmong(nodes, spec)), spec.tolerations);
  return pinnedTo === undefined ? found : found.filter(({ name }) => name === pinnedTo);
}
