import { groupsOf } from '../../../base/grouping.ts';
import { memoize } from '../../../base/memoize.ts';
import type { View } from '../../../cluster/view.ts';
import type { Plain, Pod } from '../../../model/records.ts';
import type { Labels } from '../../../model/selector.ts';
import { matchesSelector, requirementsOf } from '../../../model/selectors/label-selector.ts';
import { addCount } from '../counts.ts';

export type Budget = Plain<'PodDisruptionBudget'>;

/** To the scheduler, unlike the Eviction API, an empty selector covers nothing, and nothing covers a pod with no labels. */
function covers({ spec }: Budget, labels: Labels): boolean {
  return (
    matchesSelector(spec?.selector, labels) &&
    requirementsOf(spec?.selector ?? {}).length > 0 &&
    Object.keys(labels).length > 0
  );
}

const byNamespace = memoize(
  (budgets: ReadonlyMap<string, Budget>) =>
    new Map(
      groupsOf(budgets.values(), ({ namespace }) => namespace).map((group) => [
        group[0].namespace,
        memoize((labels: Labels) => group.filter((budget) => covers(budget, labels))),
      ]),
    ),
);

/** Those of the pods that would break a budget, if all of them were deleted in this order. */
export function breakingBudgets(
  view: View,
  pods: readonly Pod[],
  allowed: (budget: Budget) => number,
): Pod[] {
  const budgets = byNamespace(view.all('PodDisruptionBudget'));
  if (budgets.size === 0) return [];
  const used = new Map<Budget, number>();
  return pods.filter(({ namespace, labels, name }) => {
    let breaks = false;
    for (const budget of budgets.get(namespace)?.(labels) ?? []) {
      // The API server has counted this one already.
      if (budget.status?.disruptedPods?.[name] !== undefined) continue;
      if (addCount(used, budget, 1) > allowed(budget)) breaks = true;
    }
    return breaks;
  });
}
