import { groupsOf } from '../../base/grouping.ts';
import { memoize } from '../../base/memoize.ts';
import { GroupIndex, type Groups } from '../../cluster/group-index.ts';
import type { View } from '../../cluster/view.ts';
import { compareRefs } from '../../model/object.ts';
import type { Plain, Pod } from '../../model/records.ts';
import type { Labels } from '../../model/selector.ts';
import { boundPodsMatching, groupsMatching } from '../scheduler/matching-pods.ts';

export type Budget = Plain<'PodDisruptionBudget'>;

export interface BudgetUse {
  readonly budget: Budget;
  /** Those of the given pods that it covers. */
  readonly pods: readonly Pod[];
  readonly allowed: number;
}

interface Health {
  readonly desired: number;
  /** The healthy pods beyond the desired number, or below it. */
  readonly spare: number;
}

/** The disruption controller rounds a percentage up, in both fields. */
function amountOf(limit: number | string, expected: number): number {
  const text = String(limit);
  return text.endsWith('%') ? Math.ceil((Number.parseInt(text, 10) * expected) / 100) : Number(text);
}

const healthyAmong = memoize(
  (pods: readonly Pod[]) => pods.filter(({ ready, deleting }) => ready && deleting === undefined).length,
);

function labelIndexOf(pods: readonly Pod[]): Groups<Labels, Pod> {
  const index = new GroupIndex<Labels, Pod>();
  for (const pod of pods) index.add(pod.labels, pod);
  return index.freeze();
}

function countBound(
  view: View,
  { namespace, spec }: Budget,
  count: (pods: readonly Pod[]) => number,
): number {
  return boundPodsMatching(view, namespace, spec?.selector).reduce((sum, pods) => sum + count(pods), 0);
}

function unboundPods(view: View): Groups<Labels, Pod> {
  return labelIndexOf(view.pendingPods.filter(({ nodeName }) => nodeName === undefined));
}

function countedHealth(view: View, budget: Budget): Health {
  const { namespace, spec } = budget;
  const waiting = groupsMatching(view.memo(unboundPods), spec?.selector)
    .flat()
    .filter((pod) => pod.namespace === namespace);
  const expected = countBound(view, budget, ({ length }) => length) + waiting.length;
  const desired =
    spec?.maxUnavailable === undefined
      ? amountOf(spec?.minAvailable ?? 0, expected)
      : Math.max(0, expected - amountOf(spec.maxUnavailable, expected));
  return { desired, spare: countBound(view, budget, healthyAmong) - desired };
}

function healthOf(view: View, budget: Budget): Health {
  const { expectedPods, disruptionsAllowed = 0, currentHealthy, desiredHealthy } = budget.status ?? {};
  // A manifest has no status, and neither has a budget that the controller has not reached yet.
  if (!expectedPods && !disruptionsAllowed) return countedHealth(view, budget);
  const { desired, spare } =
    (currentHealthy ?? desiredHealthy)
      ? { desired: desiredHealthy ?? 0, spare: (currentHealthy ?? 0) - (desiredHealthy ?? 0) }
      : countedHealth(view, budget);
  // The controller allows none while it cannot work the budget out, whatever the counts say.
  return { desired, spare: disruptionsAllowed > 0 ? disruptionsAllowed : Math.min(0, spare) };
}

/** The budgets that cover any of these pods, sorted by namespace and name. */
export function budgetUses(view: View, pods: readonly Pod[]): BudgetUse[] {
  if (view.all('PodDisruptionBudget').size === 0) return [];
  const byNamespace = new Map(
    groupsOf(pods, ({ namespace }) => namespace).map((group) => [group[0].namespace, labelIndexOf(group)]),
  );
  return [...view.all('PodDisruptionBudget').values()].toSorted(compareRefs).flatMap((budget) => {
    const covered = groupsMatching(byNamespace.get(budget.namespace), budget.spec?.selector).flat();
    return covered.length > 0
      ? [{ budget, pods: covered, allowed: Math.max(0, healthOf(view, budget).spare) }]
      : [];
  });
}

/** The disruption controller and the Eviction API, on a draft whose pods come and go. */
export class Disruptions {
  readonly #before: View;
  readonly #draft: View;
  readonly #known = new Map<Budget, Health>();

  constructor(before: View, draft: View) {
    this.#before = before;
    this.#draft = draft;
  }

  podsChanged(): void {
    if (this.#known.size > 0) this.#known.clear();
  }

  #healthOf(budget: Budget): Health {
    let health = this.#known.get(budget);
    if (health) return health;
    const { desired, spare } = healthOf(this.#before, budget);
    const gained =
      countBound(this.#draft, budget, healthyAmong) - countBound(this.#before, budget, healthyAmong);
    this.#known.set(budget, (health = { desired, spare: spare + gained }));
    return health;
  }

  allowedBy(budget: Budget): number {
    return Math.max(0, this.#healthOf(budget).spare);
  }

  /** Those of the pods whose eviction the API would grant now, one after another. */
  evictable(pods: readonly Pod[], budgetsOf: ReadonlyMap<Pod, readonly Budget[]>): Set<Pod> {
    const granted = new Map<Budget, number>();
    const isGranted = (pod: Pod): boolean => {
      const [budget, another] = budgetsOf.get(pod) ?? [];
      // A pod is not held to a budget until it runs, and one under two budgets is always refused.
      if (!budget || pod.phase === 'Pending') return true;
      if (another) return false;
      const { desired, spare } = this.#healthOf(budget);
      const used = granted.get(budget) ?? 0;
      const isAlwaysAllowed = budget.spec?.unhealthyPodEvictionPolicy === 'AlwaysAllow';
      if (!pod.ready && (isAlwaysAllowed || (spare >= 0 && desired > 0))) return true;
      if (used >= spare) return false;
      granted.set(budget, used + 1);
      return true;
    };
    return new Set(pods.filter(isGranted));
  }
}
