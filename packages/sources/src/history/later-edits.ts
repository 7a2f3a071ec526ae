import type { NodeState, NodeTarget } from '@taintmap/core/plan';
import { mayHaveChanged, resultFor } from './entry.ts';
import type { FoundEntry } from './history.ts';
import { changedSlots, valueIn } from './slots.ts';

/** The ID of the later edit of ours that left this slot of the node as it is now, if one did. */
export function laterEditOf(
  { whole, others }: FoundEntry,
  node: NodeTarget & NodeState,
  slot: string,
): string | undefined {
  for (const { intent, nodes } of others) {
    if (intent.time < whole.intent.time) return undefined;
    const result = resultFor(nodes, node);
    if (result && mayHaveChanged(result) && changedSlots(result).includes(slot))
      return valueIn(result.after, slot) === valueIn(node, slot) ? intent.id : undefined;
  }
  return undefined;
}
