import type { Question } from '../base/question.ts';
import type { Pod } from '../model/records.ts';
import { play, queueOf, type Outcome } from './play.ts';
import type { Replica } from './run.ts';
import type { Start } from './scenario.ts';

const MOST_RUNS = 32;
/** How many placements all runs together may cost: while every pod has found room, and once one has not. */
const EFFORT = { roomy: 3000, tight: 12_000 };
/** What it costs to begin a run, in placements. */
const OVERHEAD = { run: 50, node: 0.1 };

function hasMoved({ was, state }: Readonly<Replica>): boolean {
  return state === 'placed' || (state === 'unplaced' && was !== 'pending');
}

function isTight({ replicas }: Outcome): boolean {
  for (const replica of replicas.values())
    if (replica.deletion?.type === 'preemption' || (replica.state === 'unplaced' && hasMoved(replica)))
      return true;
  return false;
}

/**
 * The first run, and then others with other orders and other ties. Their number follows from the scenario's size,
 * never from a clock, so that one input has one answer. Each is handed over and dropped before the next is played.
 */
export function* eachRun(
  start: Start,
  first: Outcome,
  isWorthTrying: (pending: Pod) => boolean,
  take: (outcome: Outcome) => Question<void>,
  mostRuns = MOST_RUNS,
): Question<number> {
  yield* take(first);
  const queued = queueOf(start.before).filter(isWorthTrying);
  const moved = [...first.replicas.values()].filter(hasMoved).length;
  if (moved + queued.length === 0) return 1;
  const cost = moved + OVERHEAD.run + OVERHEAD.node * start.view.nodes.length;
  let effort = isTight(first) ? Math.max(EFFORT.tight, 2 * cost) : EFFORT.roomy;
  let runs = 1;
  for (; runs < mostRuns && (runs + 1) * cost <= effort; runs++) {
    const outcome = yield* play(start, runs, queued);
    if (isTight(outcome)) effort = Math.max(effort, EFFORT.tight);
    yield* take(outcome);
  }
  return runs;
}
