import type { Question } from '../../base/question.ts';
import type { Audience } from '../../cluster/audience.ts';
import { byWorkload, type WorkloadGroup } from '../../cluster/by-workload.ts';
import type { View } from '../../cluster/view.ts';
import { topOwnerOf } from '../../cluster/workloads.ts';
import type { PodTimer } from '../../kubernetes/controllers/taint-eviction.ts';
import { refKey, type ObjectRef } from '../../model/object.ts';
import type { Preemption } from '../../simulation/losses.ts';
import type { NodeChange, SkippedNode } from '../../simulation/plan/node-changes.ts';
import type { Plan } from '../../simulation/plan/plan.ts';
import type { Start, WhatIf } from '../../simulation/scenario.ts';
import { beginning, simulate, type Simulation } from '../../simulation/simulate.ts';
import { unplacedOf, waitsForPool, type Unplaced } from '../../simulation/unplaced.ts';
import { describeGapsOfAnyPod } from '../../wording/describe-gap.ts';
import { blindSpots, placementGapsOf } from './blind-spots.ts';
import { cannotReturnOf, strandedOnRestart, type PodOnNode } from './cannot-return.ts';
import { confirmationOf, type Confirmation } from './confirmation.ts';
import { byName, evictedPodsOf, soonestFirst, type EvictedPod } from './deletions.ts';
import { newlyAdmittedOf, type NewlyAdmitted } from './newly-admitted.ts';
import { podOutcomesOf, type PodOutcome } from './pod-outcomes.ts';
import { warningsOf } from './warnings/index.ts';
import type { Warning } from './warnings/warning.ts';

export interface PreemptedPod extends PodOnNode, PodOutcome {
  /** The workload whose pod takes its room. */
  readonly by: ObjectRef;
  /** Whether its workload loses a pod in this way in every run. */
  readonly isCertain: boolean;
}

/** What follows from the deletions, once the scheduler and the controllers have settled. */
interface Consequences {
  /** Those of the run that is shown. */
  readonly preempted: readonly PreemptedPod[];
  /** The workloads that lose a pod to preemption only in other runs. */
  readonly mayBePreempted: readonly ObjectRef[];
  /** Of the workloads that end short in every run, or would at their next restart. */
  readonly stranded: readonly Unplaced[];
  /** Of those that end short in some. */
  readonly atRisk: readonly Unplaced[];
  readonly waitingForPool: readonly Unplaced[];
  readonly unblocked: readonly PodOnNode[];
  readonly cannotReturn: readonly PodOnNode[];
  readonly newlyAdmitted: readonly NewlyAdmitted[];
  readonly notChecked: readonly string[];
}

/** Everything that a plan, or a loss or a drain of nodes, would do. */
export interface Impact extends Consequences {
  readonly view: View;
  readonly plan: Plan;
  /** Absent where only the taints' own deletions were asked for. */
  readonly simulation: Simulation | undefined;
  readonly changes: readonly NodeChange[];
  readonly skipped: readonly SkippedNode[];
  /** Soonest first. */
  readonly evictions: readonly EvictedPod[];
  /** The same evictions. */
  readonly evictedWorkloads: readonly WorkloadGroup<EvictedPod>[];
  readonly alreadyCounting: readonly PodTimer[];
  readonly cancelled: readonly PodTimer[];
  readonly warnings: readonly Warning[];
  readonly confirmation: Confirmation;
}

const NO_PLAN: Plan = { version: 1, cluster: '', edits: [] };

const NO_CONSEQUENCES: Consequences = {
  preempted: [],
  mayBePreempted: [],
  stranded: [],
  atRisk: [],
  waitingForPool: [],
  unblocked: [],
  cannotReturn: [],
  newlyAdmitted: [],
  notChecked: [],
};

function* preemptedOf(
  { start, preemptions, preempted, runs }: Simulation,
  outcomeOf: ReturnType<typeof podOutcomesOf>,
): Question<Pick<Consequences, 'preempted' | 'mayBePreempted'>> {
  const others = new Map(preempted);
  const describe = ({ pod, node, by }: Preemption): PreemptedPod => {
    const key = refKey(topOwnerOf(start.before, pod));
    others.delete(key);
    const isCertain = preempted.get(key)?.runs === runs;
    return { pod, node, by: topOwnerOf(start.before, by), isCertain, ...outcomeOf(pod) };
  };
  const victims = (yield* byName(preemptions)).map(describe);
  return { preempted: victims, mayBePreempted: [...others.values()].map(({ workload }) => workload) };
}

function* consequencesOf(
  audience: Audience,
  simulation: Simulation,
  outcomeOf: ReturnType<typeof podOutcomesOf>,
): Question<Consequences> {
  const { start, outcome, short, runs, unblocked } = simulation;
  const { before, changes, timers } = start;
  const after = outcome.view;
  const moved = new Set(timers.evictions.map(({ pod }) => pod));
  for (const { first, pod } of outcome.replicas.values()) moved.add(first).add(pod);
  yield;
  const cannotReturn = yield* cannotReturnOf(before, after, changes, moved);
  const onRestart = yield* unplacedOf(
    after,
    yield* strandedOnRestart(before, after, cannotReturn.pods),
    'on-restart',
  );
  const shortIn = (isAlways: boolean): Unplaced[] =>
    [...short.values()].filter((loss) => (loss.runs === runs) === isAlways).flatMap(({ items }) => items);
  const [always, sometimes] = [shortIn(true), shortIn(false)];
  return {
    ...(yield* preemptedOf(simulation, outcomeOf)),
    stranded: [...always, ...onRestart].filter((each) => !waitsForPool(each)),
    atRisk: sometimes.filter((each) => !waitsForPool(each)),
    waitingForPool: [...always, ...sometimes, ...onRestart].filter(waitsForPool),
    unblocked: yield* byName(unblocked),
    cannotReturn: yield* byName(cannotReturn.pods),
    newlyAdmitted: yield* newlyAdmittedOf(before, changes),
    notChecked: [
      ...cannotReturn.notChecked,
      ...describeGapsOfAnyPod(outcome.view.seenBy(audience), placementGapsOf(simulation)),
    ],
  };
}

function* assemble(audience: Audience, start: Start, simulation: Simulation | undefined): Question<Impact> {
  const { changes, skipped, timers, scenario } = start;
  const view = start.before.seenBy(audience);
  const outcomeOf = simulation ? podOutcomesOf(simulation) : (): PodOutcome => ({ fate: 'unknown' });
  const evictions = yield* evictedPodsOf(start, simulation?.outcome, outcomeOf);
  const consequences = simulation ? yield* consequencesOf(audience, simulation, outcomeOf) : NO_CONSEQUENCES;
  const deleted = [...evictions, ...consequences.preempted].map(({ pod }) => pod);
  const replicas = simulation?.outcome.replicas ?? new Map<never, never>();
  const warnings = yield* warningsOf({ view, after: start.view, changes, deleted, replicas });
  const evictedWorkloads = byWorkload(view, evictions);
  yield;
  return {
    ...consequences,
    view,
    plan: scenario.plan ?? NO_PLAN,
    simulation,
    changes,
    skipped,
    evictions,
    evictedWorkloads,
    alreadyCounting: yield* soonestFirst(timers.alreadyCounting),
    cancelled: yield* soonestFirst(timers.cancelled),
    warnings,
    notChecked: [...blindSpots(view, deleted), ...consequences.notChecked],
    confirmation: confirmationOf(view, { ...consequences, changes, evictedWorkloads, warnings }),
  };
}

export function* impactOf(view: View, plan: Plan | undefined, whatIf: WhatIf = {}): Question<Impact> {
  const simulation = yield* simulate(view.common, { ...whatIf, plan });
  return yield* assemble(view.audience, simulation.start, simulation);
}

/** Whom the plan's taints delete, which is exact and quick. What becomes of them is unknown. */
export function* immediateImpactOf(view: View, plan: Plan): Question<Impact> {
  return yield* assemble(view.audience, yield* beginning(view.common, { plan }), undefined);
}
