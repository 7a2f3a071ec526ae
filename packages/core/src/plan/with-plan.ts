import type { View } from '../cluster/view.ts';
import { nodeChangesOf } from './node-changes.ts';
import type { Plan } from './plan.ts';

/** The cluster as it would be once the plan is applied and the controllers have answered. */
export function withPlan(view: View, plan: Plan | undefined): View {
  if (!plan) return view;
  const { changes } = nodeChangesOf(view, plan);
  return changes.length === 0 ? view : view.with({ nodes: changes.map(({ settled }) => settled) });
}
