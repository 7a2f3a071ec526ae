import { answer, type Question } from '../../base/question.ts';
import { parseTime } from '../../cluster/projection/project-meta.ts';
import type { View } from '../../cluster/view.ts';
import type { Node, Pod } from '../../model/records.ts';
import type { Taint, Toleration } from '../../model/taint.ts';
import { evictionDelay, type EvictionDelay } from '../../model/taints/eviction-delay.ts';
import { taintId } from '../../model/taints/identity.ts';
import { asWritten } from '../admission/admit.ts';
import { daemonTemplateOf, isDaemonPod } from './successor.ts';

export interface PodTimer {
  readonly pod: Pod;
  readonly node: string;
  readonly taint: Taint;
  /** From the moment of the edit. For a timer that is already running, an estimate. */
  readonly afterSeconds: number;
}

export interface Eviction extends PodTimer {
  /** False where a controller takes the taint off again, which may end the timer in time. */
  readonly isCertain: boolean;
}

export interface Timers {
  /** Only those that the edit causes or hastens. */
  readonly evictions: Eviction[];
  readonly alreadyCounting: PodTimer[];
  readonly cancelled: PodTimer[];
}

export interface TaintTransition {
  readonly before: Pick<Node, 'name' | 'taints' | 'taintsSeen'>;
  readonly written: Pick<Node, 'taints'>;
  readonly settled: Pick<Node, 'taints'>;
}

/** The controller keeps its timers in memory, so their start can only be inferred. */
function secondsLeft(
  view: View,
  node: TaintTransition['before'],
  pod: Pod,
  taint: Taint,
  seconds: number,
): number {
  const tainted = parseTime(taint.timeAdded) ?? node.taintsSeen?.[taintId(taint)] ?? view.now;
  const elapsed = Math.max(0, view.now - Math.max(tainted, pod.created ?? 0)) / 1000;
  return Math.max(0, Math.round(seconds - elapsed));
}

interface Delays {
  readonly was: EvictionDelay;
  readonly is: EvictionDelay;
  readonly lasts: boolean;
}

function addTimers(view: View, { before, written, settled }: TaintTransition, timers: Timers): void {
  const node = before.name;
  const delaysOf = (tolerations: readonly Toleration[]): Delays => ({
    was: evictionDelay(tolerations, before.taints),
    is: evictionDelay(tolerations, written.taints),
    lasts: evictionDelay(tolerations, settled.taints).type !== 'never',
  });
  for (const pod of view.podsOn(node)) {
    const { was, is, lasts } = delaysOf(pod.spec.tolerations);
    // Removing a taint does not undo a deletion that has been issued.
    if (pod.deleting !== undefined || was.type === 'untolerated') continue;
    // A DaemonSet's controller goes by the template, and deletes a pod whose own tolerations would save it.
    const byTemplate = isDaemonPod(pod)
      ? delaysOf(asWritten(daemonTemplateOf(view, pod)).spec.tolerations)
      : undefined;
    const now = is.type !== 'untolerated' && byTemplate?.was.type !== 'untolerated' ? byTemplate?.is : is;
    if (now?.type === 'untolerated') {
      timers.evictions.push({ pod, node, taint: now.taint, afterSeconds: 0, isCertain: true });
    } else if (was.type === 'never') {
      if (is.type !== 'timed') continue;
      const isCertain = lasts || is.seconds === 0;
      timers.evictions.push({ pod, node, taint: is.taint, afterSeconds: is.seconds, isCertain });
    } else if (is.type === 'never' && lasts) {
      // The timer ends, and starts afresh when the taint is put back.
      timers.alreadyCounting.push({ pod, node, taint: was.taint, afterSeconds: was.seconds });
    } else {
      // A running timer is never moved, not even by a shorter toleration.
      const afterSeconds = secondsLeft(view, before, pod, was.taint, was.seconds);
      timers[is.type === 'never' ? 'cancelled' : 'alreadyCounting'].push({
        pod,
        node,
        taint: was.taint,
        afterSeconds,
      });
    }
  }
}

function hasNoExecute({ taints }: Pick<Node, 'taints'>): boolean {
  return taints.some(({ effect }) => effect === 'NoExecute');
}

/** What the taint-eviction controller does to the pods on these nodes. */
export function* timersInSteps(view: View, transitions: readonly TaintTransition[]): Question<Timers> {
  const timers: Timers = { evictions: [], alreadyCounting: [], cancelled: [] };
  for (const transition of transitions) {
    if (!hasNoExecute(transition.before) && !hasNoExecute(transition.written)) continue;
    addTimers(view, transition, timers);
    yield;
  }
  return timers;
}

export function timersOf(view: View, transitions: readonly TaintTransition[]): Timers {
  return answer(timersInSteps(view, transitions));
}
