import { compareText } from '../../base/compare.ts';
import { groupsOf } from '../../base/grouping.ts';
import type { Question } from '../../base/question.ts';
import { byWorkload, type WorkloadGroup } from '../../cluster/by-workload.ts';
import type { View } from '../../cluster/view.ts';
import type { Successor } from '../../kubernetes/controllers/successor.ts';
import { timersInSteps, type Eviction, type PodTimer } from '../../kubernetes/controllers/taint-eviction.ts';
import { compareRefs } from '../../model/object.ts';
import type { Pod } from '../../model/records.ts';
import { departuresOf, PODS_PER_STEP } from '../../simulation/departures.ts';
import { nodeChangesOf, type NodeChange, type SkippedNode } from '../../simulation/plan/node-changes.ts';
import type { Plan } from '../../simulation/plan/plan.ts';
import { blindSpots } from './blind-spots.ts';
import { cannotReturnOf, strandedOnRestart } from './cannot-return.ts';
import { confirmationOf, type Confirmation } from './confirmation.ts';
import { newlyAdmittedOf, type NewlyAdmitted } from './newly-admitted.ts';
import { pendingEffects, type PodOnNode } from './pending-effects.ts';
import { unplacedOf, podOutcomesOf, waitsForPool, type Unplaced, type PodOutcome } from './pod-outcomes.ts';
import { WARNING_RULES } from './warnings/index.ts';
import type { Warning } from './warnings/warning.ts';

/** Everything that a plan would do, in full. */
export interface Impact {
  readonly view: View;
  readonly plan: Plan;
  readonly changes: readonly NodeChange[];
  readonly skipped: readonly SkippedNode[];
  /** Soonest first. */
  readonly evictions: readonly (Eviction & PodOutcome)[];
  /** The same evictions. */
  readonly evictedWorkloads: readonly WorkloadGroup<Eviction & PodOutcome>[];
  readonly alreadyCounting: readonly PodTimer[];
  readonly cancelled: readonly PodTimer[];
  readonly stranded: readonly Unplaced[];
  readonly waitingForPool: readonly Unplaced[];
  readonly unblocked: readonly PodOnNode[];
  readonly cannotReturn: readonly PodOnNode[];
  readonly newlyAdmitted: readonly NewlyAdmitted[];
  readonly warnings: readonly Warning[];
  readonly notChecked: readonly string[];
  readonly confirmation: Confirmation;
}

/** A namespace at a time, which keeps each step short. */
function* byName<T extends PodOnNode>(pods: readonly T[]): Question<T[]> {
  const sorted: T[] = [];
  const namespaces = groupsOf(pods, ({ pod }) => pod.namespace);
  for (const group of namespaces.toSorted(([a], [b]) => compareRefs(a.pod, b.pod))) {
    for (const each of group.toSorted((a, b) => compareText(a.pod.name, b.pod.name))) sorted.push(each);
    yield;
  }
  return sorted;
}

function* soonestFirst<T extends PodTimer>(timers: readonly T[]): Question<T[]> {
  return (yield* byName(timers)).toSorted((a, b) => a.afterSeconds - b.afterSeconds);
}

function* withOutcomes(
  evictions: readonly Eviction[],
  successors: ReadonlyMap<Pod, Successor>,
  outcomeOf: (successor: Successor | undefined) => PodOutcome,
): Question<(Eviction & PodOutcome)[]> {
  const described: (Eviction & PodOutcome)[] = [];
  for (const { pod, node, taint, afterSeconds, isCertain } of evictions) {
    const { fate, to, unplaced } = outcomeOf(successors.get(pod));
    described.push({ pod, node, taint, afterSeconds, isCertain, fate, to, unplaced });
    if (described.length % PODS_PER_STEP === 0) yield;
  }
  return described;
}

export function* impactOf(view: View, plan: Plan): Question<Impact> {
  const { changes, skipped } = nodeChangesOf(view, plan);
  yield;
  const timers = yield* timersInSteps(view, changes);
  const evictions = yield* soonestFirst(timers.evictions);
  const deleted = evictions.map(({ pod }) => pod);
  yield;
  const tainted = view.with({ nodes: changes.map(({ settled }) => settled) });
  const leaving = evictions.filter(({ isCertain }) => isCertain).map(({ pod }) => pod);
  const { successors, replacements, returning, view: after } = yield* departuresOf(tainted, leaving);

  const { placement, unblocked, blocked } = yield* pendingEffects(view, after, replacements);
  const { placed } = placement;
  const uncertain = evictions.filter(({ isCertain }) => !isCertain).map(({ pod }) => pod);
  const cannotReturn = yield* cannotReturnOf(view, after, changes, new Set([...returning, ...uncertain]));
  const unplaced = [
    ...(yield* unplacedOf(
      placement.view,
      replacements.filter((pod) => !placed.has(pod)),
      'evicted',
    )),
    ...(yield* unplacedOf(placement.view, blocked, 'pending')),
    ...(yield* unplacedOf(after, yield* strandedOnRestart(view, after, cannotReturn.pods), 'on-restart')),
  ];
  const stranded = unplaced.filter((each) => !waitsForPool(each));
  yield;
  const newlyAdmitted = yield* newlyAdmittedOf(view, changes);

  const warnings: Warning[] = [];
  for (const rule of WARNING_RULES) {
    warnings.push(...rule({ view, changes, deleted, successors, placed }));
    yield;
  }
  const described = yield* withOutcomes(evictions, successors, podOutcomesOf(placed, unplaced));
  const evictedWorkloads = byWorkload(view, described);
  yield;
  const confirmation = confirmationOf(view, { changes, evictedWorkloads, stranded, warnings });
  yield;
  const isPlacementShown = replacements.length + unblocked.length > 0;
  return {
    view,
    plan,
    changes,
    skipped,
    evictions: described,
    evictedWorkloads,
    alreadyCounting: yield* soonestFirst(timers.alreadyCounting),
    cancelled: yield* soonestFirst(timers.cancelled),
    stranded,
    waitingForPool: unplaced.filter(waitsForPool),
    unblocked: yield* byName(unblocked),
    cannotReturn: yield* byName(cannotReturn.pods),
    newlyAdmitted,
    warnings,
    notChecked: [
      ...blindSpots(view, deleted),
      ...cannotReturn.notChecked,
      ...(isPlacementShown ? placement.notChecked : []),
    ],
    confirmation,
  };
}
