import { groupsOf } from '../../base/grouping.ts';
import type { View } from '../../cluster/view.ts';
import { compareRefs } from '../../model/object.ts';
import type { Plain, Pod } from '../../model/records.ts';
import { matchesSelector } from '../../model/selectors/label-selector.ts';

type Budget = Plain<'PodDisruptionBudget'>;

export interface BudgetUse {
  readonly budget: Budget;
  /** Those of the given pods that it covers. */
  readonly pods: readonly Pod[];
  readonly allowed: number;
}

/** The disruption controller rounds a percentage up, in both fields. */
function amountOf(limit: number | string, expected: number): number {
  const text = String(limit);
  return text.endsWith('%') ? Math.ceil((Number.parseInt(text, 10) * expected) / 100) : Number(text);
}

function allowedBy(view: View, { namespace, spec, status }: Budget): number {
  if (status?.expectedPods ?? status?.disruptionsAllowed) return status.disruptionsAllowed ?? 0;
  // A manifest has no status, and neither has a budget that the controller has not reached yet.
  const covered = [...(view.podIndexes.byLabels.get(namespace)?.entries() ?? [])].flatMap(([labels, pods]) =>
    matchesSelector(spec?.selector, labels) ? pods : [],
  );
  const waiting = view.pendingPods.filter(
    (pod) =>
      pod.namespace === namespace &&
      pod.nodeName === undefined &&
      matchesSelector(spec?.selector, pod.labels),
  );
  const expected = covered.length + waiting.length;
  const healthy = covered.filter(({ ready, deleting }) => ready && deleting === undefined).length;
  const needed =
    spec?.maxUnavailable === undefined
      ? amountOf(spec?.minAvailable ?? 0, expected)
      : Math.max(0, expected - amountOf(spec.maxUnavailable, expected));
  return Math.max(0, healthy - needed);
}

/** The budgets that cover any of these pods, sorted by namespace and name. */
export function budgetUses(view: View, pods: readonly Pod[]): BudgetUse[] {
  if (view.all('PodDisruptionBudget').size === 0) return [];
  const byNamespace = new Map(
    groupsOf(pods, ({ namespace }) => namespace).map((group) => [
      group[0].namespace,
      groupsOf(group, ({ labels }) => labels),
    ]),
  );
  return [...view.all('PodDisruptionBudget').values()].toSorted(compareRefs).flatMap((budget) => {
    const alike = byNamespace.get(budget.namespace) ?? [];
    const covered = alike.filter(([{ labels }]) => matchesSelector(budget.spec?.selector, labels)).flat();
    return covered.length > 0 ? [{ budget, pods: covered, allowed: allowedBy(view, budget) }] : [];
  });
}
