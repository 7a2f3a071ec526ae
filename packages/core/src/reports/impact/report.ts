import { firstOf, type FirstOf } from '../../base/grouping.ts';
import type { Question } from '../../base/question.ts';
import { firstShown } from '../../cluster/audience.ts';
import { byWorkload } from '../../cluster/by-workload.ts';
import type { PodTimer } from '../../kubernetes/controllers/taint-eviction.ts';
import type { ObjectRef } from '../../model/object.ts';
import type { PodOnNode } from '../../questions/impact/cannot-return.ts';
import { changePreviewsOf } from '../../questions/impact/change-previews.ts';
import type { Impact } from '../../questions/impact/impact.ts';
import { describeChange } from '../../simulation/plan/apply-changes.ts';
import { intentsOf } from '../../simulation/plan/plan.ts';
import type { Destination } from '../../wording/kubectl.ts';
import { planCommands } from '../../wording/node-commands.ts';
import type { ImpactReport, NamedPod, TimedPod } from '../schemas/impact.ts';
import { outcomeReportOf, SAMPLE } from './outcome-report.ts';

function namedPod({ pod, node }: PodOnNode): NamedPod {
  return { name: pod.name, node };
}

function timedPod(timer: PodTimer): TimedPod {
  return { ...namedPod(timer), afterSeconds: timer.afterSeconds };
}

export function newlyAdmittedReportOf(
  { view, newlyAdmitted }: Impact,
  limit: number,
): ImpactReport['newlyAdmitted'] {
  return firstShown(view.audience, newlyAdmitted, limit, (it) => ({
    ...it,
    nodes: firstOf(it.nodes, SAMPLE, String),
  }));
}

/** A plan's impact, grouped by workload, with every list cut to a bounded size. */
export function* impactReportOf(
  impact: Impact,
  limit: number,
  destination: Destination | undefined,
): Question<ImpactReport> {
  const { view, changes, skipped } = impact;
  const grouped = <T extends PodOnNode, P>(
    pods: readonly T[],
    describe: (item: T) => P,
  ): { pods: number; workloads: FirstOf<{ workload: ObjectRef; pods: FirstOf<P> }> } => ({
    pods: pods.length,
    workloads: firstShown(view.audience, byWorkload(view, pods), limit, ({ workload, items }) => ({
      workload,
      pods: firstOf(items, SAMPLE, describe),
    })),
  });
  const outcome = yield* outcomeReportOf(impact, limit);
  yield;
  const edits = changePreviewsOf(impact);
  yield;
  return {
    ...outcome,
    changes: firstOf(changes, limit, ({ before, written }) => describeChange(before.name, before, written)),
    unchanged: intentsOf(impact.plan).length - changes.length - skipped.length,
    skipped: firstOf(skipped, limit, (node) => node),
    edits,
    alreadyCounting: grouped(impact.alreadyCounting, timedPod),
    cancelled: grouped(impact.cancelled, timedPod),
    unblocked: grouped(impact.unblocked, namedPod),
    cannotReturn: grouped(impact.cannotReturn, namedPod),
    newlyAdmitted: newlyAdmittedReportOf(impact, limit),
    confirmation: impact.confirmation,
    commands: planCommands(destination, changes),
  };
}
