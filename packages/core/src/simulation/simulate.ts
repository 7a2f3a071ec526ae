import { shared, type Question } from '../base/question.ts';
import type { View } from '../cluster/view.ts';
import type { Pod } from '../model/records.ts';
import { baselineOf } from './baseline.ts';
import { eachRun } from './chance.ts';
import { Losses, type Preemption } from './losses.ts';
import type { Plan } from './plan/plan.ts';
import { play, queueOf, type Outcome } from './play.ts';
import { startOf, type Scenario, type Start } from './scenario.ts';

/** What the control plane makes of a scenario. */
export interface Simulation extends Pick<Losses, 'short' | 'preempted' | 'failedRuns' | 'growth'> {
  readonly start: Start;
  /** The run whose pods and nodes are shown. */
  readonly outcome: Outcome;
  readonly runs: number;
  /** Of that run. */
  readonly preemptions: readonly Preemption[];
  /** The Pending pods that it places, and that would otherwise have stayed so. */
  readonly unblocked: readonly { readonly pod: Pod; readonly node: string }[];
}

/** Each stage goes on from the one before, and every consumer reads the one that it needs. */
interface Stages {
  readonly start: () => Question<Start>;
  readonly outcome: () => Question<Outcome>;
  readonly simulation: () => Question<Simulation>;
}

/** A few tabs, each with a plan of its own. */
const MOST_REMEMBERED = 4;

function* compareRuns(start: Start, outcome: Outcome): Question<Simulation> {
  const baseline = yield* baselineOf(start.before);
  const losses = new Losses(start, baseline);
  const isWorthTrying = (pod: Pod): boolean =>
    baseline.placed.has(pod) || outcome.replicas.get(pod)?.state === 'placed';
  const runs = yield* eachRun(start, outcome, isWorthTrying, (each) => losses.add(each));
  const unblocked = [...outcome.replicas.values()]
    .filter(({ first, was, state }) => was === 'pending' && state === 'placed' && !baseline.placed.has(first))
    .map(({ first, pod }) => ({ pod: first, node: pod.nodeName ?? '' }));
  const { short, preempted, failedRuns, growth } = losses;
  return {
    start,
    outcome,
    runs,
    short,
    preempted,
    failedRuns,
    growth,
    preemptions: losses.preemptionsIn(outcome),
    unblocked,
  };
}

function* playFirst(view: View, start: Stages['start']): Question<Outcome> {
  return yield* play(yield* start(), 0, queueOf(view));
}

function* playAll(start: Stages['start'], outcome: Stages['outcome']): Question<Simulation> {
  return yield* compareRuns(yield* start(), yield* outcome());
}

function newStages(view: View, scenario: Scenario): Stages {
  const start = shared(startOf(view, scenario));
  const outcome = shared(playFirst(view, start));
  return { start, outcome, simulation: shared(playAll(start, outcome)) };
}

function rememberedStages(): Map<string, Stages> {
  return new Map();
}

/** The questions of one screen carry the same plan, and share one simulation and so its view's memos. */
function stagesOf(view: View, scenario: Scenario): Stages {
  const { plan, lose = [], drain = [], ...records } = scenario;
  if (Object.keys(records).length > 0) return newStages(view, scenario);
  const known = view.memo(rememberedStages);
  const key = JSON.stringify([plan, lose, drain]);
  const stages = known.get(key) ?? newStages(view, scenario);
  known.delete(key);
  known.set(key, stages);
  for (const oldest of [...known.keys()].slice(0, -MOST_REMEMBERED)) known.delete(oldest);
  return stages;
}

/** Only the nodes, and whom their taints delete. */
export function beginning(view: View, scenario: Scenario): Question<Start> {
  return stagesOf(view, scenario).start();
}

/** Only the run that is shown. */
export function outcomeOf(view: View, scenario: Scenario): Question<Outcome> {
  return stagesOf(view, scenario).outcome();
}

/** Plays the control plane until nothing moves, and again in other orders to tell the certain from the possible. */
export function simulate(view: View, scenario: Scenario): Question<Simulation> {
  return stagesOf(view, scenario).simulation();
}

/** The cluster as it would be once the plan is applied and the control plane has answered. */
export function* underPlan(view: View, plan: Plan | undefined): Question<View> {
  if (!plan || (yield* beginning(view, { plan })).changes.length === 0) return view;
  return (yield* outcomeOf(view, { plan })).view;
}
