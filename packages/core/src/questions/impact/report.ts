import { firstOf, groupsOf, type FirstOf } from '../../base/grouping.ts';
import type { Question } from '../../base/question.ts';
import { byWorkload, type WorkloadGroup } from '../../cluster/by-workload.ts';
import type { View } from '../../cluster/view.ts';
import { findWorkload } from '../../cluster/workloads.ts';
import type { PodTimer } from '../../kubernetes/controllers/taint-eviction.ts';
import type { ObjectRef } from '../../model/object.ts';
import type { Taint } from '../../model/taint.ts';
import { bareTaint } from '../../model/taints/identity.ts';
import { describeChange, type ChangeRecord } from '../../simulation/plan/apply-changes.ts';
import type { SkippedNode } from '../../simulation/plan/node-changes.ts';
import { intentsOf } from '../../simulation/plan/plan.ts';
import type { Unplaced } from '../../simulation/unplaced.ts';
import type { Destination } from '../../wording/kubectl.ts';
import { planCommands } from '../../wording/node-commands.ts';
import type { PodOnNode } from './cannot-return.ts';
import { changePreviewsOf, type ChangePreview } from './change-previews.ts';
import type { Confirmation } from './confirmation.ts';
import type { Impact } from './impact.ts';
import { countFates, type Fate } from './pod-outcomes.ts';
import type { Warning } from './warnings/warning.ts';
import { whyUnplaced } from './why-unplaced.ts';

/** A list inside a list shows no more than this. */
const SAMPLE = 50;

interface NamedPod {
  readonly name: string;
  readonly node: string;
}

type TimedPod = NamedPod & { readonly afterSeconds: number };

export interface PodsByWorkload<P> {
  readonly pods: number;
  readonly workloads: FirstOf<{ readonly workload: ObjectRef; readonly pods: FirstOf<P> }>;
}

export interface EvictedWorkload {
  readonly workload: ObjectRef;
  readonly replicas: number;
  readonly timeline: readonly { readonly afterSeconds: number; readonly pods: number }[];
  readonly pods: FirstOf<TimedPod & { readonly taint?: Taint; readonly fate: Fate; readonly to?: string }>;
  readonly fates: Readonly<Record<Fate, number>>;
}

export interface UnplacedWorkload {
  readonly workload: ObjectRef;
  readonly pods: number;
  readonly when: Unplaced['when'];
  readonly reason: string;
  readonly pools: readonly string[];
}

export type WarningReport = Omit<Warning, 'objects'> & { readonly objects: FirstOf<ObjectRef> };

/** An impact grouped by workload, with every list cut to a bounded size. */
export interface ImpactReport {
  readonly revision: number;
  readonly changes: FirstOf<ChangeRecord>;
  readonly unchanged: number;
  readonly skipped: FirstOf<SkippedNode>;
  readonly edits: readonly { readonly changes: readonly ChangePreview[] }[];
  readonly evictions: {
    readonly pods: number;
    readonly timeline: readonly {
      readonly afterSeconds: number;
      readonly pods: number;
      readonly workloads: number;
    }[];
    readonly workloads: FirstOf<EvictedWorkload>;
  };
  readonly alreadyCounting: PodsByWorkload<TimedPod>;
  readonly cancelled: PodsByWorkload<TimedPod>;
  readonly stranded: FirstOf<UnplacedWorkload>;
  readonly waitingForPool: FirstOf<UnplacedWorkload>;
  readonly unblocked: PodsByWorkload<NamedPod>;
  readonly cannotReturn: PodsByWorkload<NamedPod>;
  readonly newlyAdmitted: FirstOf<{
    readonly workload: ObjectRef;
    readonly nodes: FirstOf<string>;
    readonly keptOutBy: readonly Taint[];
  }>;
  readonly warnings: FirstOf<WarningReport>;
  readonly notChecked: readonly string[];
  readonly confirmation: Confirmation;
  readonly commands: readonly string[];
}

function namedPod({ pod, node }: PodOnNode): NamedPod {
  return { name: pod.name, node };
}

function timedPod(timer: Omit<PodTimer, 'taint'>): TimedPod {
  return { ...namedPod(timer), afterSeconds: timer.afterSeconds };
}

function evictedWorkload(
  view: View,
  { workload, items }: WorkloadGroup<Impact['evictions'][number]>,
): EvictedWorkload {
  return {
    workload,
    replicas: findWorkload(view, workload)?.podCount ?? items.length,
    timeline: timelineOf(items),
    pods: firstOf(items, SAMPLE, (it) => ({
      ...timedPod(it),
      taint: it.taint && bareTaint(it.taint),
      fate: it.fate,
      to: it.to,
    })),
    fates: countFates(items),
  };
}

function timelineOf(timers: readonly Pick<PodTimer, 'afterSeconds'>[]): EvictedWorkload['timeline'] {
  return groupsOf(timers, (it) => it.afterSeconds).map((at) => ({
    afterSeconds: at[0].afterSeconds,
    pods: at.length,
  }));
}

function* evictionsOf(
  { view, evictions, evictedWorkloads }: Impact,
  limit: number,
): Question<ImpactReport['evictions']> {
  const moments = groupsOf(
    evictedWorkloads.flatMap(({ items }) => timelineOf(items)),
    (it) => it.afterSeconds,
  );
  yield;
  const ranked = evictedWorkloads
    .map((group) => ({
      group,
      isStranded: Number(group.items.some(({ fate }) => fate === 'stranded')),
      isEmptied: Number(group.items.length >= (findWorkload(view, group.workload)?.podCount ?? 0)),
      soonest: group.items[0]?.afterSeconds ?? 0,
    }))
    .toSorted((a, b) => b.isStranded - a.isStranded || b.isEmptied - a.isEmptied || a.soonest - b.soonest);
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
    workloads: firstOf(ranked, limit, ({ group }) => evictedWorkload(view, group)),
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
  for (const { workload, items: cases } of groups
    .toSorted((a, b) => isLater(a) - isLater(b))
    .slice(0, limit)) {
    const [first] = cases;
    if (!first) continue;
    const pods = cases.filter(({ when }) => when === first.when).length;
    items.push({
      workload,
      pods,
      when: first.when,
      reason: whyUnplaced(first),
      pools: first.newNode?.pools ?? [],
    });
    yield;
  }
  return { total: groups.length, items };
}

export function reportWarning({ code, message, objects, more }: Warning): WarningReport {
  return {
    code,
    message,
    more: more?.slice(0, SAMPLE),
    objects: firstOf(objects, SAMPLE, (object) => object),
  };
}

/** Where there are too many, every code is still shown. */
function warningsOf(warnings: readonly Warning[], limit: number): FirstOf<WarningReport> {
  const byCode = groupsOf(warnings, ({ code }) => code);
  const share = warnings.length > limit ? Math.ceil(limit / byCode.length) : limit;
  return {
    total: warnings.length,
    items: byCode.flatMap((group) => group.slice(0, share)).map(reportWarning),
  };
}

export function* reportOf(impact: Impact, limit: number, destination?: Destination): Question<ImpactReport> {
  const { view, changes, skipped } = impact;
  const grouped = <T extends PodOnNode, P>(
    pods: readonly T[],
    describe: (item: T) => P,
  ): PodsByWorkload<P> => ({
    pods: pods.length,
    workloads: firstOf(byWorkload(view, pods), limit, ({ workload, items }) => ({
      workload,
      pods: firstOf(items, SAMPLE, describe),
    })),
  });
  const evictions = yield* evictionsOf(impact, limit);
  yield;
  const edits = changePreviewsOf(impact);
  yield;
  return {
    revision: view.revision,
    changes: firstOf(changes, limit, ({ before, written }) => describeChange(before.name, before, written)),
    unchanged: intentsOf(impact.plan).length - changes.length - skipped.length,
    skipped: firstOf(skipped, limit, (node) => node),
    edits,
    evictions,
    alreadyCounting: grouped(impact.alreadyCounting, timedPod),
    cancelled: grouped(impact.cancelled, timedPod),
    stranded: yield* unplacedWorkloads(view, impact.stranded, limit),
    waitingForPool: yield* unplacedWorkloads(view, impact.waitingForPool, limit),
    unblocked: grouped(impact.unblocked, namedPod),
    cannotReturn: grouped(impact.cannotReturn, namedPod),
    newlyAdmitted: firstOf(impact.newlyAdmitted, limit, (it) => ({
      ...it,
      nodes: firstOf(it.nodes, SAMPLE, String),
    })),
    warnings: warningsOf(impact.warnings, limit),
    notChecked: impact.notChecked.slice(0, SAMPLE),
    confirmation: impact.confirmation,
    commands: planCommands(destination, changes),
  };
}
