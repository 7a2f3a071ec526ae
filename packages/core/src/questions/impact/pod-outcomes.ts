import type { Question } from '../../base/question.ts';
import type { View } from '../../cluster/view.ts';
import type { Successor } from '../../kubernetes/controllers/successor.ts';
import { judge } from '../../kubernetes/scheduler/judge.ts';
import { podClassesOf } from '../../kubernetes/scheduler/pod-classes.ts';
import { changedPod } from '../../model/layout.ts';
import type { Pod } from '../../model/records.ts';
import { judgeNewNode, type NewNode } from '../../providers/autoscalers/new-node.ts';

/** A pod with no node to go to. */
export interface Unplaced {
  /** As it would be put to the scheduler. */
  readonly pod: Pod;
  /** A replacement for an evicted pod, a Pending pod that fitted until now, or a running pod once it restarts. */
  readonly when: 'evicted' | 'pending' | 'on-restart';
  /** The view in which it found none. */
  readonly view: View;
  readonly newNode: NewNode | undefined;
}

export function waitsForPool({ newNode }: Unplaced): boolean {
  return newNode?.status === 'possible' || newNode?.status === 'coming';
}

/** Asks, once for each class, whether an autoscaler would make room. */
export function* unplacedOf(view: View, pods: readonly Pod[], when: Unplaced['when']): Question<Unplaced[]> {
  const unplaced: Unplaced[] = [];
  for (const members of podClassesOf(pods)) {
    const unbound = changedPod(members[0], { nodeName: undefined, phase: undefined });
    const possible = judgeNewNode(view, unbound);
    const hopeless =
      possible?.status === 'possible' ? judge(view, unbound).rejections[0]?.message : undefined;
    const newNode = hopeless ? judgeNewNode(view, unbound, { hopeless }) : possible;
    for (const pod of members) unplaced.push({ pod, when, view, newNode });
    yield;
  }
  return unplaced;
}

export type Fate = 'placed' | 'waits-for-pool' | 'stranded' | 'not-recreated' | 'returns' | 'unknown';

export interface PodOutcome {
  readonly fate: Fate;
  readonly to?: string;
  readonly unplaced?: Unplaced;
}

/** Tells what becomes of a deleted pod from its successor. */
export function podOutcomesOf(
  placed: ReadonlyMap<Pod, string>,
  unplaced: readonly Unplaced[],
): (successor: Successor | undefined) => PodOutcome {
  const byPod = new Map(unplaced.map((each) => [each.pod, each]));
  return (successor) => {
    if (!successor) return { fate: 'unknown' };
    if (successor.type === 'none') return { fate: 'not-recreated' };
    if (successor.type === 'same-node') return { fate: 'returns' };
    const to = placed.get(successor.pod);
    const found = to === undefined ? byPod.get(successor.pod) : undefined;
    if (!found) return { fate: 'placed', to };
    return { fate: waitsForPool(found) ? 'waits-for-pool' : 'stranded', unplaced: found };
  };
}

export function countFates(outcomes: readonly PodOutcome[]): Record<Fate, number> {
  const fates = { placed: 0, 'waits-for-pool': 0, stranded: 0, 'not-recreated': 0, returns: 0, unknown: 0 };
  for (const { fate } of outcomes) fates[fate]++;
  return fates;
}
