import { formatCount, printable, refKey, type View } from '@taintmap/core';
import { explanationDoc, explanationReportOf, shortExplanationDoc } from '@taintmap/core/reports';
import type { Explanation, ExplanationReport } from '@taintmap/core/schemas';
import { paint } from '../../terminal/colour.ts';
import { documentLines } from '../../terminal/document.ts';

const MOST_GROUPS = 12;

const OUTCOMES = {
  completes: 'would complete',
  'waits-for-nodes': 'would wait for nodes',
  stalls: 'would stall',
  refused: 'would be refused',
  unknown: 'unknown',
} as const;

/** Replicas that get the same answer, told by the first of them. */
interface Told {
  readonly first: ExplanationReport;
  count: number;
}

function withReplicas(view: View, explanations: Iterable<Explanation>): Told[] {
  const told = new Map<string, Told>();
  for (const each of explanations) {
    const key = [refKey(each.workload), each.state, each.summary, ...each.details].join('\n');
    const known = told.get(key);
    if (known) known.count++;
    else told.set(key, { first: explanationReportOf(view, each), count: 1 });
  }
  return [...told.values()];
}

/** For a pod or a workload that was named. */
export function* detailLines(view: View, explanations: Iterable<Explanation>): Iterable<string> {
  for (const [index, { first, count }] of withReplicas(view, explanations).entries()) {
    if (index > 0) yield '';
    yield* documentLines(explanationDoc(first, { replicas: count, mostGroups: MOST_GROUPS }));
  }
}

function totalOf(told: readonly Told[]): string {
  const counts = new Map<string, number>();
  for (const { first, count } of told) {
    const word = first.rollout ? OUTCOMES[first.rollout.outcome] : first.state;
    counts.set(word, (counts.get(word) ?? 0) + count);
  }
  return [...counts].map(([state, count]) => `${formatCount(count)} ${state}`).join(', ');
}

/** A few lines for each workload. */
export function* overviewLines(
  view: View,
  explanations: Iterable<Explanation>,
  ifNone: string,
): Iterable<string> {
  const all = withReplicas(view, explanations);
  for (const { first, count } of all) yield* [...documentLines(shortExplanationDoc(first, count)), ''];
  for (const gap of new Set(all.flatMap(({ first }) => first.notChecked)))
    yield paint('dim', `Not checked: ${printable(gap)}`);
  if (all.length === 0) yield ifNone;
  else yield `${totalOf(all)}. Name a pod or a workload to see every blocker and every fix.`;
}
