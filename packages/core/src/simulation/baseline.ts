import { shared, type Question } from '../base/question.ts';
import type { View } from '../cluster/view.ts';
import type { Pod } from '../model/records.ts';
import { eachRun } from './chance.ts';
import { play, queueOf, type Outcome } from './play.ts';
import { startOf } from './scenario.ts';

/** What the control plane would do with no change at all. None of that is a scenario's doing. */
export interface Baseline {
  /** The Pending pods that it would place, in some run. */
  readonly placed: ReadonlySet<Pod>;
  /** Those of them that would preempt others. */
  readonly preempting: ReadonlySet<Pod>;
  /** By the `refKey` of a workload, the most of its pods that any run leaves with no node. */
  readonly unplaced: ReadonlyMap<string, number>;
}

interface Tally extends Baseline {
  readonly placed: Set<Pod>;
  readonly preempting: Set<Pod>;
  readonly unplaced: Map<string, number>;
}

function* count(tally: Tally, { replicas, unplaced }: Outcome): Question<void> {
  for (const { first: pod, was, state, deletion } of replicas.values()) {
    if (was === 'pending' && state === 'placed') tally.placed.add(pod);
    if (deletion?.type === 'preemption') tally.preempting.add(deletion.by.first);
  }
  for (const [key, { length }] of unplaced)
    tally.unplaced.set(key, Math.max(length, tally.unplaced.get(key) ?? 0));
  yield;
}

function* playAlone(view: View): Question<Baseline> {
  const tally: Tally = { placed: new Set(), preempting: new Set(), unplaced: new Map() };
  if (view.pendingPods.length === 0) return tally;
  const start = yield* startOf(view, {});
  const first = yield* play(start, 0, queueOf(view));
  const isWorthTrying = (pod: Pod): boolean => tally.placed.has(pod);
  yield* eachRun(start, first, isWorthTrying, (run) => count(tally, run));
  return tally;
}

function sharedBaseline(view: View): () => Question<Baseline> {
  return shared(playAlone(view));
}

export function baselineOf(view: View): Question<Baseline> {
  return view.memo(sharedBaseline)();
}
