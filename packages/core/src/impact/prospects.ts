import type { Question } from '../cluster/question.ts';
import type { View } from '../cluster/view.ts';
import { judgeNewNode, type NewNode } from '../explain/new-node/new-node.ts';
import { changedPod } from '../model/layout.ts';
import type { Pod } from '../model/records.ts';
import type { Successor } from '../plan/successor.ts';
import { podClassesOf } from '../plan/pod-classes.ts';
import { judge } from '../scheduling/judge.ts';

/** A pod with no node to go to. */
export interface Homeless {
  /** As it would be put to the scheduler. */
  readonly pod: Pod;
  /** A replacement for an evicted pod, a Pending pod that fitted until now, or a running pod once it restarts. */
  readonly when: 'evicted' | 'pending' | 'on-restart';
  /** The view in which it found none. */
  readonly view: View;
  readonly newNode: NewNode | undefined;
}

export function waitsForPool({ newNode }: Homeless): boolean {
  return newNode?.status === 'possible' || newNode?.status === 'coming';
}

/** Asks, once for each class, whether an autoscaler would make room. */
export function* homelessOf(view: View, pods: readonly Pod[], when: Homeless['when']): Question<Homeless[]> {
  const homeless: Homeless[] = [];
  for (const members of podClassesOf(pods)) {
    const unbound = changedPod(members[0], { nodeName: undefined, phase: undefined });
    const possible = judgeNewNode(view, unbound);
    const hopeless =
      possible?.status === 'possible' ? judge(view, unbound).rejections[0]?.message : undefined;
    const newNode = hopeless ? judgeNewNode(view, unbound, { hopeless }) : possible;
    for (const pod of members) homeless.push({ pod, when, view, newNode });
    yield;
  }
  return homeless;
}

export type Fate = 'placed' | 'waits-for-pool' | 'stranded' | 'not-recreated' | 'returns' | 'unknown';

export interface Prospect {
  readonly fate: Fate;
  readonly to?: string;
  readonly homeless?: Homeless;
}

/** Tells what becomes of a deleted pod from its successor. */
export function prospectsOf(
  placed: ReadonlyMap<Pod, string>,
  homeless: readonly Homeless[],
): (successor: Successor | undefined) => Prospect {
  const byPod = new Map(homeless.map((each) => [each.pod, each]));
  return (successor) => {
    if (!successor) return { fate: 'unknown' };
    if (successor.type === 'none') return { fate: 'not-recreated' };
    if (successor.type === 'same-node') return { fate: 'returns' };
    const to = placed.get(successor.pod);
    const found = to === undefined ? byPod.get(successor.pod) : undefined;
    if (!found) return { fate: 'placed', to };
    return { fate: waitsForPool(found) ? 'waits-for-pool' : 'stranded', homeless: found };
  };
}

export function countFates(prospects: readonly Prospect[]): Record<Fate, number> {
  const fates = { placed: 0, 'waits-for-pool': 0, stranded: 0, 'not-recreated': 0, returns: 0, unknown: 0 };
  for (const { fate } of prospects) fates[fate]++;
  return fates;
}
