import { shared, type Question } from '../../base/question.ts';
import type { View } from '../../cluster/view.ts';
import { isDaemonPod } from '../../kubernetes/controllers/successor.ts';
import { judge } from '../../kubernetes/scheduler/judge.ts';
import { podClassesOf } from '../../kubernetes/scheduler/pod-classes.ts';
import type { Pod } from '../../model/records.ts';
import { candidateNodes } from '../../simulation/candidates.ts';
import { placeTogether, type Placement } from '../../simulation/placement.ts';

export interface PodOnNode {
  readonly pod: Pod;
  readonly node: string;
}

export function fitsSomewhere(view: View, pod: Pod): boolean {
  const nodes = candidateNodes(view.nodes, pod);
  if (nodes.length === 0) return false;
  const judgement = judge(view, pod);
  return nodes.some((node) => judgement.fits(node));
}

function isQueued({ nodeName, deleting, spec }: Pod): boolean {
  return nodeName === undefined && deleting === undefined && !spec.fields.schedulingGates?.length;
}

function queueOf(view: View): readonly Pod[] {
  return view.pendingPods.filter(isQueued).toSorted((a, b) => (a.created ?? 0) - (b.created ?? 0));
}

/** The Pending pods that the scheduler would place with no edit at all. It is the same for every plan. */
function baselineOf(view: View): () => Question<Placement> {
  return shared(placeTogether(view, view.memo(queueOf)));
}

export interface PendingEffects {
  /** The Pending pods and the replacements, placed together. */
  readonly placement: Placement;
  readonly unblocked: readonly PodOnNode[];
  /** Pending pods that would have been placed, and now fit nowhere. */
  readonly blocked: readonly Pod[];
}

/** Pods that are Pending already are ahead of the replacements in the scheduler's queue. */
export function* pendingEffects(
  before: View,
  after: View,
  replacements: readonly Pod[],
): Question<PendingEffects> {
  const queued = before.memo(queueOf);
  const baseline = yield* before.memo(baselineOf)();
  const fitted = queued.filter((pod) => baseline.placed.has(pod));
  const stuck = queued.filter((pod) => !baseline.placed.has(pod));
  yield;
  const placement = yield* placeTogether(after, [...fitted, ...stuck, ...replacements]);

  const blocked: Pod[] = [];
  const placedSpecs = new Set(fitted.filter((pod) => placement.placed.has(pod)).map(({ spec }) => spec));
  // The DaemonSet controller answers for its own pods, and that is reported as a gap.
  for (const members of podClassesOf(
    fitted.filter((pod) => !placement.placed.has(pod) && !isDaemonPod(pod)),
  )) {
    // A pod that only lost its room to another class may have done so through the simulation's order alone.
    if (placedSpecs.has(members[0].spec) || !fitsSomewhere(after, members[0]))
      for (const member of members) blocked.push(member);
    yield;
  }
  const unblocked = stuck.flatMap((pod) => {
    const node = placement.placed.get(pod);
    return node === undefined ? [] : [{ pod, node }];
  });
  return { placement, unblocked, blocked };
}
