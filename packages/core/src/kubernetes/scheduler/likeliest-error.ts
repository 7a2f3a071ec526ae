import type { Node } from '../../model/records.ts';
import { searchOrder } from './sampling.ts';

/**
 * The errors that the scheduler may tell, the likeliest first. It goes round the nodes from wherever its last search
 * stopped, which no object records, and ends at the first error. So a node's error is told for each start between the
 * failing node before it and itself.
 */
export function likeliestErrors(nodes: readonly Node[], errors: ReadonlyMap<Node, string>): string[] {
  const { places } = searchOrder(nodes);
  const failing = [...errors]
    .map(([node, message]) => ({ place: places.get(node.name) ?? 0, message }))
    .toSorted((a, b) => a.place - b.place);
  const starts = new Map<string, number>();
  let former = (failing.at(-1)?.place ?? 0) - nodes.length;
  for (const { place, message } of failing) {
    starts.set(message, (starts.get(message) ?? 0) + place - former);
    former = place;
  }
  return [...starts].toSorted(([, a], [, b]) => b - a).map(([message]) => message);
}
