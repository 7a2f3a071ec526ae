import type { Question } from '../cluster/question.ts';
import type { View } from '../cluster/view.ts';
import type { Pod } from '../model/records.ts';
import { departuresOf, PODS_PER_STEP } from '../plan/departures.ts';
import { nodeChangesOf, type NodeChange, type SkippedNode } from '../plan/node-changes.ts';
import type { Plan } from '../plan/plan.ts';
import type { Successor } from '../plan/successor.ts';
import { timersInSteps, type Eviction, type PodTimer } from '../plan/timers.ts';
import { compareRefs, compareText } from '../text/compare.ts';
import { blindSpots } from './blind-spots.ts';
import { cannotReturnOf, strandedOnRestart } from './cannot-return.ts';
import { confirmationOf, type Confirmation } from './confirmation.ts';
import { byWorkload, groupsOf, type WorkloadGroup } from './grouping.ts';
import { newlyAdmittedOf, type NewlyAdmitted } from './newly-admitted.ts';
import { pendingEffects, type PodOnNode } from './pending-effects.ts';
import { homelessOf, prospectsOf, waitsForPool, type Homeless, type Prospect } from './prospects.ts';
import { WARNING_RULES } from './warnings/index.ts';
import type { Warning } from './warnings/warning.ts';

/** Everything that a plan would do, in full. */
export interface Impact {
  readonly view: View;
  readonly plan: Plan;
  readonly changes: readonly NodeChange[];
  readonly skipped: readonly SkippedNode[];
  /** Soonest first. */
  readonly evictions: readonly (Eviction & Prospect)[];
  /** The same evictions. */
  readonly evictedWorkloads: readonly WorkloadGroup<Eviction & Prospect>[];
  readonly alreadyCounting: readonly PodTimer[];
  readonly cancelled: readonly PodTimer[];
  readonly stranded: readonly Homeless[];
  readonly waitingForPool: readonly Homeless[];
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

function* withProspects(
  evictions: readonly Eviction[],
  successors: ReadonlyMap<Pod, Successor>,
  prospectOf: (successor: Successor | undefined) => Prospect,
): Question<(Eviction & Prospect)[]> {
  const fated: (Eviction & Prospect)[] = [];
  for (const { pod, node, taint, afterSeconds, isCertain } of evictions) {
    const { fate, to, homeless } = prospectOf(successors.get(pod));
    fated.push({ pod, node, taint, afterSeconds, isCertain, fate, to, homeless });
    if (fated.length % PODS_PER_STEP === 0) yield;
  }
  return fated;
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
  const homeless = [
    ...(yield* homelessOf(
      placement.view,
      replacements.filter((pod) => !placed.has(pod)),
      'evicted',
    )),
    ...(yield* homelessOf(placement.view, blocked, 'pending')),
    ...(yield* homelessOf(after, yield* strandedOnRestart(view, after, cannotReturn.pods), 'on-restart')),
  ];
  const stranded = homeless.filter((each) => !waitsForPool(each));
  yield;
  const newlyAdmitted = yield* newlyAdmittedOf(view, changes);

  const warnings: Warning[] = [];
  for (const rule of WARNING_RULES) {
    warnings.push(...rule({ view, changes, deleted, successors, placed }));
    yield;
  }
  const fated = yield* withProspects(evictions, successors, prospectsOf(placed, homeless));
  const evictedWorkloads = byWorkload(view, fated);
  yield;
  const confirmation = confirmationOf(view, { changes, evictedWorkloads, stranded, warnings });
  yield;
  const isPlacementShown = replacements.length + unblocked.length > 0;
  return {
    view,
    plan,
    changes,
    skipped,
    evictions: fated,
    evictedWorkloads,
    alreadyCounting: yield* soonestFirst(timers.alreadyCounting),
    cancelled: yield* soonestFirst(timers.cancelled),
    stranded,
    waitingForPool: homeless.filter(waitsForPool),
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
