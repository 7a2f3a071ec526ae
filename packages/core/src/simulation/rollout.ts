import { memoize } from '../base/memoize.ts';
import { shared, type Question } from '../base/question.ts';
import { sameValue } from '../base/same-value.ts';
import type { View } from '../cluster/view.ts';
import { refKey } from '../model/object.ts';
import type { Controller, Pod } from '../model/records.ts';
import type { NewNode } from '../providers/autoscalers/new-node.ts';
import type { Progress } from './actors/rollouts.ts';
import type { Applied } from './applied.ts';
import { baselineOf } from './baseline.ts';
import { eachRun } from './chance.ts';
import { growthOf, type Growth } from './growth.ts';
import type { Outcome } from './play.ts';
import type { Scenario } from './scenario.ts';
import { beginning, outcomeOf } from './simulate.ts';
import { unplacedOf, waitsForPool } from './unplaced.ts';

/** How one workload's rollout ends. The figures are those of the first run in which it is held up, if there is one. */
export interface RolloutResult extends Progress {
  /** `unknown`: it completes in some runs only, or nobody can tell whether a node would be added. */
  readonly outcome: 'completes' | 'waits-for-nodes' | 'stalls' | 'refused' | 'unknown';
  /** The cluster at the end of that run. A pod that found no node is Pending in it. */
  readonly view: View;
  /** Whether an autoscaler would make room for the pod that found none. */
  readonly newNode: NewNode | undefined;
  /** The running pods that its own preempt in that run. */
  readonly victims: readonly Pod[];
  readonly runs: number;
  readonly stoppedRuns: number;
}

type Shown = Omit<RolloutResult, 'runs' | 'stoppedRuns'>;

const preemptedIn = memoize(({ replicas }: Outcome) =>
  [...replicas.values()].flatMap(({ first, deletion }) =>
    deletion?.type === 'preemption' ? [{ victim: first, by: deletion.by.pod }] : [],
  ),
);

function victimsIn(run: Outcome, { made }: Progress): Pod[] {
  const own = new Set(made);
  return preemptedIn(run).flatMap(({ victim, by }) => (own.has(by) ? [victim] : []));
}

/** Why the pools' new nodes, up to their limits, do not see the rollout through. */
function limitOn({ outcome, refusalOf }: Growth, key: string): NewNode | undefined {
  const stop = outcome.rollouts.get(key)?.stop;
  return stop?.type === 'unplaced' ? refusalOf(stop.pod) : undefined;
}

function* shownIn(
  run: Outcome,
  key: string,
  progress: Progress,
  growth: () => Question<Growth>,
): Question<Shown> {
  const { stop, ready, wanted } = progress;
  const [unplaced] = stop?.type === 'unplaced' ? yield* unplacedOf(run.view, [stop.pod], 'pending') : [];
  const waits = unplaced !== undefined && waitsForPool(unplaced);
  const grown = waits ? yield* growth() : undefined;
  const later = grown?.outcome.rollouts.get(key);
  // A quota may run out only once new nodes have let the rollout go on.
  if (grown && later?.stop?.type === 'refused') return yield* shownIn(grown.outcome, key, later, growth);
  const limit = grown && limitOn(grown, key);
  const newNode = limit ?? unplaced?.newNode;
  let outcome: Shown['outcome'] = stop?.type === 'refused' ? 'refused' : 'stalls';
  if (ready === wanted) outcome = 'completes';
  else if (waits && !limit) outcome = 'waits-for-nodes';
  else if (newNode?.status === 'unknown') outcome = 'unknown';
  return { ...progress, outcome, view: run.view, newNode, victims: victimsIn(run, progress) };
}

/** The first run that holds a workload up stands for it. */
function* chooseShown(
  shown: Map<string, Shown>,
  run: Outcome,
  growth: () => Question<Growth>,
): Question<void> {
  for (const [key, progress] of run.rollouts) {
    const known = shown.get(key);
    if (!known || (known.outcome === 'completes' && progress.ready < progress.wanted))
      shown.set(key, yield* shownIn(run, key, progress, growth));
  }
}

function isFailure({ outcome }: Shown): boolean {
  return outcome === 'stalls' || outcome === 'refused';
}

/** Plays the scenario's workloads to the end of their rollouts, in the room that they share. By `refKey`. */
export function* rolloutsOf(
  view: View,
  scenario: Scenario,
  mostRuns?: number,
): Question<ReadonlyMap<string, RolloutResult>> {
  const first = yield* outcomeOf(view, scenario);
  const placed = mostRuns === 1 ? undefined : (yield* baselineOf(view)).placed;
  const start = yield* beginning(view, scenario);
  // A pod that has been Pending all along competes for the new nodes too.
  const growth = shared(growthOf(start, first, () => true));
  const shown = new Map<string, Shown>();
  const stopped: Set<string>[] = [];
  const take = (run: Outcome): Question<void> => {
    const held = [...run.rollouts].filter(([, { ready, wanted }]) => ready < wanted);
    stopped.push(new Set(held.map(([key]) => key)));
    return chooseShown(shown, run, growth);
  };
  const isWorthTrying = (pod: Pod): boolean =>
    placed?.has(pod) === true || first.replicas.get(pod)?.state !== 'unplaced';
  const runs = yield* eachRun(start, first, isWorthTrying, take, mostRuns);
  const timesOf = (key: string): number => stopped.filter((held) => held.has(key)).length;
  const chancy = [...shown]
    .filter(([key, each]) => isFailure(each) && timesOf(key) < runs)
    .map(([key]) => key);
  // Where workloads compete, chance picks which of them fails, but not whether one does.
  const losers = stopped.every((held) => chancy.some((key) => held.has(key))) ? stopped[0] : undefined;
  return new Map(
    [...shown].map(([key, each]) => {
      const outcome = chancy.includes(key) && !losers?.has(key) ? 'unknown' : each.outcome;
      return [key, { ...each, outcome, runs, stoppedRuns: timesOf(key) }];
    }),
  );
}

/**
 * How a workload's rollout would end once it is `changed`, in its template, its strategy or not at all. A rollout
 * that is under way, or stuck, goes on from where it is. `scenario` is what else changes, such as a node's taints.
 */
export function* rolloutOf(
  view: View,
  changed: Controller,
  scenario: Scenario = {},
  mostRuns?: number,
): Question<RolloutResult> {
  const held = view.controller(changed);
  const keepsTemplate = !held?.former && sameValue(held?.template, changed.template);
  const apply: Applied[] = [...(scenario.apply ?? []), { record: changed, keepsTemplate }];
  return (yield* rolloutsOf(view, { ...scenario, apply }, mostRuns)).get(refKey(changed)) as RolloutResult;
}
