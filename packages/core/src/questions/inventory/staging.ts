import { memoize } from '../../base/memoize.ts';
import type { View } from '../../cluster/view.ts';
import { nodeChangesOf, type NodeChange } from '../../simulation/plan/node-changes.ts';
import type { Plan } from '../../simulation/plan/plan.ts';

/** Who owns a taint is asked of the cluster as it is: a staged edit changes nodes, never their pool. */
export interface Staging {
  readonly current: View;
  readonly planned: View;
  /** By node name. */
  readonly changes: ReadonlyMap<string, NodeChange>;
}

const unstaged = memoize((view: View): Staging => ({ current: view, planned: view, changes: new Map() }));

export function stagingOf(current: View, planned: View = current, plan?: Plan): Staging {
  if (!plan) return unstaged(current);
  const changes = new Map(nodeChangesOf(current, plan).changes.map((change) => [change.before.name, change]));
  return { current, planned, changes };
}
