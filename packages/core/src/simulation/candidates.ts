import { NONE } from '../base/intern.ts';
import { memoize } from '../base/memoize.ts';
import { selectedAmong, toleratedAmong } from '../kubernetes/scheduler/node-subsets.ts';
import type { Node, Pod } from '../model/records.ts';
import { isBeingDeleted } from '../providers/catalogue/category.ts';
import { isFargatePod } from '../providers/platforms/fargate.ts';

const staying = memoize((nodes: readonly Node[]) =>
  nodes.some(isBeingDeleted) ? nodes.filter((node) => !isBeingDeleted(node)) : nodes,
);

/**
 * The nodes worth putting to the scheduler's filters. Pods that choose nodes alike get the same array.
 * A node that is being deleted is not room, and a Fargate pod uses none that exists.
 */
export function candidateNodes(nodes: readonly Node[], pod: Pod): readonly Node[] {
  if (isFargatePod(pod)) return NONE;
  const { spec, pinnedTo } = pod;
  const found = toleratedAmong(staying(selectedAmong(nodes, spec)), spec.tolerations);
  return pinnedTo === undefined ? found : found.filter(({ name }) => name === pinnedTo);
}
