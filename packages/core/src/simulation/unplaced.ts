import type { Question } from '../base/question.ts';
import type { View } from '../cluster/view.ts';
import { judge } from '../kubernetes/scheduler/judge.ts';
import { podClassesOf } from '../kubernetes/scheduler/pod-classes.ts';
import { changedPod } from '../model/layout.ts';
import type { Pod } from '../model/records.ts';
import { judgeNewNode, type NewNode } from '../providers/autoscalers/new-node.ts';
import type { Hold } from './replacements.ts';

/** A pod with no node to go to. */
export interface Unplaced {
  /** As it would be put to the scheduler. */
  readonly pod: Pod;
  /** A replacement for a deleted pod, a Pending pod that fitted until now, a running pod once it restarts, or a rollout's new pod. */
  readonly when: 'evicted' | 'pending' | 'on-restart' | 'rollout';
  /** The view in which it found none. */
  readonly view: View;
  readonly newNode: NewNode | undefined;
  /** Why it was not even made. */
  readonly hold?: Hold;
}

export function waitsForPool({ newNode }: Unplaced): boolean {
  return newNode?.status === 'possible' || newNode?.status === 'coming';
}

/** Asks, once for each class, whether an autoscaler would make room. `pools` is the view in which to ask it. */
export function* unplacedOf(
  view: View,
  pods: readonly Pod[],
  when: Unplaced['when'],
  pools = view,
): Question<Unplaced[]> {
  const unplaced: Unplaced[] = [];
  for (const members of podClassesOf(pods)) {
    const unbound = changedPod(members[0], { nodeName: undefined, phase: undefined });
    const possible = judgeNewNode(pools, unbound);
    const hopeless =
      possible?.status === 'possible' ? judge(view, unbound).rejections[0]?.message : undefined;
    const newNode = hopeless ? judgeNewNode(pools, unbound, { hopeless }) : possible;
    for (const pod of members) unplaced.push({ pod, when, view, newNode });
    yield;
  }
  return unplaced;
}
