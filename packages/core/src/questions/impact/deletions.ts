import { compareText } from '../../base/compare.ts';
import { groupsOf } from '../../base/grouping.ts';
import type { Question } from '../../base/question.ts';
import type { PodTimer } from '../../kubernetes/controllers/taint-eviction.ts';
import { compareRefs } from '../../model/object.ts';
import type { Pod } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import type { Outcome } from '../../simulation/play.ts';
import type { Start } from '../../simulation/scenario.ts';
import type { PodOnNode } from './cannot-return.ts';
import type { PodOutcome } from './pod-outcomes.ts';

/** A pod that a taint deletes, that a drain evicts, or that is lost with its node. */
export interface EvictedPod extends PodOnNode, PodOutcome {
  /** Absent where no taint is the cause. */
  readonly taint: Taint | undefined;
  readonly afterSeconds: number;
  /** False where a controller takes the taint off again, which may end the timer in time. */
  readonly isCertain: boolean;
}

const PODS_PER_STEP = 500;

/** A namespace at a time, which keeps each step short. */
export function* byName<T extends PodOnNode>(pods: readonly T[]): Question<T[]> {
  const sorted: T[] = [];
  const namespaces = groupsOf(pods, ({ pod }) => pod.namespace);
  for (const group of namespaces.toSorted(([a], [b]) => compareRefs(a.pod, b.pod))) {
    for (const each of group.toSorted((a, b) => compareText(a.pod.name, b.pod.name))) sorted.push(each);
    yield;
  }
  return sorted;
}

export function* soonestFirst<T extends Omit<PodTimer, 'taint'>>(timers: readonly T[]): Question<T[]> {
  return (yield* byName(timers)).toSorted((a, b) => a.afterSeconds - b.afterSeconds);
}

/** Soonest first. Without an outcome, only those that a taint deletes. */
export function* evictedPodsOf(
  { timers }: Start,
  outcome: Outcome | undefined,
  outcomeOf: (deleted: Pod) => PodOutcome,
): Question<EvictedPod[]> {
  const others = new Map<Pod, Omit<EvictedPod, 'fate'>>();
  for (const { first: pod, deletion } of outcome?.replicas.values() ?? []) {
    if (deletion?.type === 'drain' || deletion?.type === 'node-lost')
      others.set(pod, { pod, node: pod.nodeName ?? '', taint: undefined, afterSeconds: 0, isCertain: true });
  }
  const all = [...timers.evictions.filter(({ pod }) => !others.has(pod)), ...others.values()];
  const evicted: EvictedPod[] = [];
  for (const { pod, node, taint, afterSeconds, isCertain } of yield* soonestFirst(all)) {
    const { fate, to, unplaced } = outcomeOf(pod);
    evicted.push({ pod, node, taint, afterSeconds, isCertain, fate, to, unplaced });
    if (evicted.length % PODS_PER_STEP === 0) yield;
  }
  return evicted;
}
