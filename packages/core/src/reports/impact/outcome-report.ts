import { firstOf, groupsOf, type FirstOf } from '../../base/grouping.ts';
import type { Question } from '../../base/question.ts';
import { firstShown, refFor, isShown } from '../../cluster/audience.ts';
import { byWorkload, type WorkloadGroup } from '../../cluster/by-workload.ts';
import type { View } from '../../cluster/view.ts';
import { findWorkload } from '../../cluster/workloads.ts';
import { refKey } from '../../model/object.ts';
import { bareTaint } from '../../model/taints/identity.ts';
import type { EvictedPod } from '../../questions/impact/deletions.ts';
import type { Impact } from '../../questions/impact/impact.ts';
import { countFates } from '../../questions/impact/pod-outcomes.ts';
import { whyUnplaced } from '../../questions/impact/why-unplaced.ts';
import type { Unplaced } from '../../simulation/unplaced.ts';
import type { EvictedWorkload, Outcome, UnplacedWorkload } from '../schemas/impact.ts';
import { roomReportOf } from './room-report.ts';

/** A list inside a list shows no more than this. */
export const SAMPLE = 50;

function replicasOf(view: View, { workload, items }: WorkloadGroup<unknown>): number {
  return findWorkload(view, workload)?.podCount ?? items.length;
}

function timelineOf(pods: readonly EvictedPod[]): EvictedWorkload['timeline'] {
  return groupsOf(pods, (it) => it.afterSeconds).map((at) => ({
    afterSeconds: at[0].afterSeconds,
    pods: at.length,
  }));
}

function evictedWorkload(view: View, group: WorkloadGroup<EvictedPod>): EvictedWorkload {
  const { workload, items } = group;
  return {
    workload,
    replicas: replicasOf(view, group),
    timeline: timelineOf(items),
    pods: firstOf(items, SAMPLE, ({ pod: { name }, node, afterSeconds, taint, fate, to }) => ({
      name,
      node,
      afterSeconds,
      taint: taint && bareTaint(taint),
      fate,
      to,
    })),
    fates: countFates(items),
  };
}

function* evictionsOf(
  { view, evictions, evictedWorkloads }: Impact,
  limit: number,
): Question<Outcome['evictions']> {
  const moments = groupsOf(
    evictedWorkloads.flatMap(({ items }) => timelineOf(items)),
    (it) => it.afterSeconds,
  );
  yield;
  const ranked = evictedWorkloads
    .map((group) => ({
      group,
      workload: group.workload,
      isStranded: Number(group.items.some(({ fate }) => fate === 'stranded')),
      isAtRisk: Number(group.items.some(({ fate }) => fate === 'at-risk')),
      isEmptied: Number(group.items.length >= replicasOf(view, group)),
      soonest: group.items[0]?.afterSeconds ?? 0,
    }))
    .toSorted(
      (a, b) =>
        b.isStranded - a.isStranded ||
        b.isAtRisk - a.isAtRisk ||
        b.isEmptied - a.isEmptied ||
        a.soonest - b.soonest,
    );
  yield;
  return {
    pods: evictions.length,
    timeline: moments
      .map((at) => ({
        afterSeconds: at[0].afterSeconds,
        pods: at.reduce((sum, { pods }) => sum + pods, 0),
        workloads: at.length,
      }))
      .toSorted((a, b) => a.afterSeconds - b.afterSeconds),
    workloads: firstShown(view.audience, ranked, limit, ({ group }) => evictedWorkload(view, group)),
  };
}

function preemptedOf({ view, preempted }: Impact, limit: number): Outcome['preempted'] {
  const groups = byWorkload(view, preempted).toSorted((a, b) => b.items.length - a.items.length);
  return {
    pods: preempted.length,
    ...(preempted.some(({ pod }) => !isShown(view.audience, pod)) && {
      certain: preempted.some(({ isCertain }) => isCertain),
    }),
    workloads: firstShown(view.audience, groups, limit, (group) => ({
      workload: group.workload,
      replicas: replicasOf(view, group),
      certain: group.items.every(({ isCertain }) => isCertain),
      by: groupsOf(group.items, ({ by }) => refKey(by))
        .slice(0, SAMPLE)
        .map(([{ by }]) => refFor(view.audience, by)),
      pods: firstOf(group.items, SAMPLE, ({ pod: { name }, node, by, fate, to }) => ({
        name,
        node,
        by: refFor(view.audience, by),
        fate,
        to,
      })),
      fates: countFates(group.items),
    })),
  };
}

/** A workload is listed once, for the most pressing of its cases, which comes first in the impact. */
function* unplacedWorkloads(
  view: View,
  unplaced: readonly Unplaced[],
  limit: number,
): Question<FirstOf<UnplacedWorkload>> {
  const groups = byWorkload(view, unplaced);
  const isLater = ({ items }: WorkloadGroup<Unplaced>): number => Number(items[0]?.when === 'on-restart');
  const items: UnplacedWorkload[] = [];
  const shown = firstShown(
    view.audience,
    groups.toSorted((a, b) => isLater(a) - isLater(b)),
    limit,
    (group) => group,
  );
  for (const { workload, items: cases } of shown.items) {
    const [first] = cases;
    if (!first) continue;
    const pods = cases.filter(({ when }) => when === first.when).length;
    items.push({
      workload,
      pods,
      when: first.when,
      reason: whyUnplaced(view.audience, first),
      pools: first.newNode?.pools ?? [],
    });
    yield;
  }
  return { ...shown, items };
}

/** What any scenario costs, grouped by workload, with every list cut to a bounded size. */
export function* outcomeReportOf(impact: Impact, limit: number): Question<Outcome> {
  const { view, simulation, warnings } = impact;
  return {
    revision: view.revision,
    settled: simulation !== undefined,
    evictions: yield* evictionsOf(impact, limit),
    preempted: preemptedOf(impact, limit),
    mayBePreempted: firstShown(view.audience, impact.mayBePreempted, limit, (workload) => workload),
    stranded: yield* unplacedWorkloads(view, impact.stranded, limit),
    atRisk: yield* unplacedWorkloads(view, impact.atRisk, limit),
    waitingForPool: yield* unplacedWorkloads(view, impact.waitingForPool, limit),
    newNodes: simulation?.growth?.nodes ?? [],
    room: simulation && (yield* roomReportOf(simulation)),
    warnings: firstOf(warnings, warnings.length, ({ code, message, objects, more }) => ({
      code,
      message,
      more: more?.slice(0, SAMPLE),
      objects: firstShown(view.audience, objects, SAMPLE, (object) => object),
    })),
    notChecked: impact.notChecked.slice(0, SAMPLE),
  };
}
