import type { FirstOf } from '../../base/grouping.ts';
import { formatCount, formatSeconds } from '../../base/text/phrases.ts';
import type { ObjectRef } from '../../model/object.ts';
import { workloadNames } from '../../wording/names.ts';
import { muted, named, section } from '../document/build.ts';
import type { Block, Text } from '../document/document.ts';
import type { Deletions } from '../document/picture.ts';
import type { EvictedWorkload, Outcome } from '../schemas/impact.ts';
import { fateBadges, fateOf, SIMULATION } from './outcomes.ts';

type Cause = 'taint' | 'drain' | 'loss';
type Row = Deletions['workloads']['items'][number];

const COLUMNS = ['When', 'Workload', 'Pods', 'Replacements', 'Names'].map((header) => ({ header }));
const NAMES_SHOWN = 2;
const MOST_STEPS = 4;
const FIRST_STEP: Readonly<Record<Cause, string>> = { taint: 'At once', drain: 'Evicted', loss: 'Lost' };

function whenOf(afterSeconds: number, cause: Cause): string {
  return afterSeconds === 0 ? FIRST_STEP[cause].toLowerCase() : `after ${formatSeconds(afterSeconds)}`;
}

/** The last step takes in all later times. */
function timeSteps(
  { timeline }: Outcome['evictions'],
  cause: Cause,
): { label: string; from: number; to: number }[] {
  return timeline.slice(0, MOST_STEPS).map(({ afterSeconds: from }, index) => {
    const isOpen = index === MOST_STEPS - 1 && timeline.length > MOST_STEPS;
    const label = from === 0 ? FIRST_STEP[cause] : `${isOpen ? 'From' : 'After'} ${formatSeconds(from)}`;
    return { label, from, to: isOpen ? Infinity : from };
  });
}

function podsIn({ from, to }: { from: number; to: number }, timeline: EvictedWorkload['timeline']): number {
  return timeline.reduce(
    (sum, it) => sum + (it.afterSeconds >= from && it.afterSeconds <= to ? it.pods : 0),
    0,
  );
}

function storiesOf<Pod extends { readonly name: string }>(
  { total, items }: FirstOf<Pod>,
  storyOf: (pod: Pod) => string,
): Row['pods'] {
  return { total, items: items.map((pod) => ({ name: pod.name, story: storyOf(pod) })) };
}

/** The scheduler's victims come first: they are on nodes that nobody chose. */
function deletionsOf({ settled, evictions, preempted }: Outcome, cause: Cause): Deletions {
  const times = timeSteps(evictions, cause);
  const victimStep =
    preempted.pods > 0 ? [{ label: 'Preempted', tone: 'danger', pods: preempted.pods } as const] : [];
  const forWhom = (by: readonly ObjectRef[]): string => `for ${workloadNames(by)}`;
  const victims = preempted.workloads.items.map(({ workload, replicas, certain, by, pods, fates }): Row => ({
    workload,
    replicas,
    when: `${certain ? '' : 'perhaps '}preempted ${forWhom(by)}`,
    counts: [...times.map(() => 0), pods.total],
    replacements: fateBadges(fates),
    pods: storiesOf(
      pods,
      (pod) => `on ${pod.node}, ${certain ? '' : 'perhaps '}preempted ${forWhom([pod.by])}; ${fateOf(pod)}`,
    ),
  }));
  const evicted = evictions.workloads.items.map(({ workload, replicas, timeline, pods, fates }): Row => ({
    workload,
    replicas,
    when: timeline.map(({ afterSeconds }) => whenOf(afterSeconds, cause)).join(', '),
    counts: [...times.map((step) => podsIn(step, timeline)), ...victimStep.map(() => 0)],
    replacements: settled ? fateBadges(fates) : muted('not known yet'),
    pods: storiesOf(
      pods,
      (pod) => `on ${pod.node}, ${whenOf(pod.afterSeconds, cause)}${settled ? `; ${fateOf(pod)}` : ''}`,
    ),
  }));
  const hidden = (preempted.workloads.hidden ?? 0) + (evictions.workloads.hidden ?? 0);
  return {
    steps: [
      ...times.map(
        (step) =>
          ({
            label: step.label,
            tone: step.from === 0 ? 'danger' : 'timed',
            pods: podsIn(step, evictions.timeline),
          }) as const,
      ),
      ...victimStep,
    ],
    workloads: {
      total: preempted.workloads.total + evictions.workloads.total,
      items: [...victims, ...evicted],
      ...(hidden > 0 && { hidden }),
    },
  };
}

function textRow({ workload, replicas, when, replacements, pods }: Row): Text[] {
  const names = pods.items.slice(0, NAMES_SHOWN).map(({ name }) => name);
  return [
    when,
    named(workload),
    `${formatCount(pods.total)} of ${formatCount(replicas)}`,
    replacements,
    muted(names.join(', ') + (pods.total > names.length ? ', ...' : '')),
  ];
}

export function deletionSections(outcome: Outcome, cause: Cause): Block[] {
  const deletions = deletionsOf(outcome, cause);
  const { total, items, hidden } = deletions.workloads;
  if (total === 0) return [];
  const title = cause === 'loss' ? 'Pods that are lost' : 'Pods to be deleted';
  const table: Block = {
    type: 'table',
    label: title,
    noun: 'workload',
    columns: COLUMNS,
    total,
    hidden,
    items: items.map(textRow),
  };
  return section(
    title,
    [{ type: 'picture', picture: { of: 'deletions', title, ...deletions }, blocks: [table] }],
    { description: SIMULATION },
  );
}
