import {
  counted,
  formatSeconds,
  formatTaint,
  listed,
  printable,
  qualifiedName,
  groupsOf,
  type ObjectRef,
  type FirstOf,
} from '@taintmap/core';
import type { EvictedWorkload, UnplacedWorkload, ImpactReport, PodsByWorkload } from '@taintmap/core/impact';
import { taintDifference, type ChangeRecord } from '@taintmap/core/plan';
import { paint } from '../terminal/colour.ts';
import { table, type Cell } from '../terminal/table.ts';

/** The most rows in each section. The JSON has them all. */
export const MOST_ROWS = 30;

type Row = readonly Cell[];

function section<T>(
  title: string,
  { total, items }: FirstOf<T>,
  rowOf: (item: T) => Row,
  header: readonly string[] = [],
): string[] {
  if (total === 0) return [];
  const more = total > items.length ? [`... and ${total - items.length} more; -o json lists them all`] : [];
  return [
    '',
    paint('bold', printable(title)),
    ...[...table(header, items.map(rowOf)), ...more].map((line) => `  ${line}`),
  ];
}

function title(workload: ObjectRef): string {
  return `${workload.kind} ${qualifiedName(workload)}`;
}

function differenceOf({ before, after, cordoned }: ChangeRecord): string {
  const { added, removed } = taintDifference(before, after);
  const cordon = cordoned === undefined ? [] : [cordoned ? 'cordon' : 'uncordon'];
  return [
    ...removed.map((it) => `- ${formatTaint(it)}`),
    ...added.map((it) => `+ ${formatTaint(it)}`),
    ...cordon,
  ].join('  ');
}

function changesSection(changes: readonly ChangeRecord[]): string[] {
  const groups = groupsOf(changes, differenceOf);
  return section(
    `Changes to ${counted(changes.length, 'node')}`,
    { total: groups.length, items: groups.slice(0, MOST_ROWS) },
    (group) => [
      differenceOf(group[0]),
      `on ${listed(
        group.map(({ node }) => node),
        5,
      )}`,
    ],
  );
}

const FATES = [
  ['stranded', 'with nowhere to go'],
  ['waits-for-pool', 'waiting for a new node'],
  ['not-recreated', 'not created again'],
  ['returns', 'back on the same node'],
  ['placed', 'placed'],
  ['unknown', 'spared if the taint is reverted in time'],
] as const;

function evictionRow({ workload, replicas, timeline, pods, fates }: EvictedWorkload): Row {
  const when = timeline.map(({ afterSeconds }) =>
    afterSeconds === 0 ? 'at once' : `after ${formatSeconds(afterSeconds)}`,
  );
  const then = FATES.flatMap(([fate, words]) => (fates[fate] > 0 ? [`${fates[fate]} ${words}`] : [])).join(
    ', ',
  );
  const names = pods.items.slice(0, 2).map(({ name }) => name);
  return [
    when.join(', '),
    title(workload),
    `${pods.total} of ${replicas}`,
    fates.stranded + fates['not-recreated'] > 0 ? { text: then, style: 'red' } : then,
    { text: names.join(', ') + (pods.total > names.length ? ', ...' : ''), style: 'dim' },
  ];
}

const WHEN = {
  evicted: 'once evicted',
  pending: 'Pending now',
  'on-restart': 'at the next restart',
} as const;

function unplacedRow({ workload, pods, when, reason }: UnplacedWorkload): Row {
  return [title(workload), `${counted(pods, 'pod')}, ${WHEN[when]}`, reason];
}

function podsSection(
  heading: string,
  { pods, workloads }: PodsByWorkload<{ readonly node: string; readonly afterSeconds?: number }>,
): string[] {
  return section(
    `${heading} (${counted(pods, 'pod')})`,
    workloads,
    ({ workload, pods: { total, items } }) => {
      const seconds = items[0]?.afterSeconds;
      const left = seconds === undefined ? [] : [`about ${formatSeconds(seconds)} left`];
      return [
        title(workload),
        counted(total, 'pod'),
        `on ${listed([...new Set(items.map(({ node }) => node))])}`,
        ...left,
      ];
    },
  );
}

/** `changes` is the whole list, which the report cuts short. */
export function previewLines(report: ImpactReport, changes: readonly ChangeRecord[]): string[] {
  const { evictions, unblocked, notChecked } = report;
  if (changes.length === 0) return ['No node would change.'];
  const isSimulated = evictions.pods + unblocked.pods + report.stranded.total > 0;
  return [
    ...changesSection(changes).slice(1),
    ...section(`Deletes ${counted(evictions.pods, 'pod')}`, evictions.workloads, evictionRow, [
      'WHEN',
      'WORKLOAD',
      'PODS',
      'REPLACEMENTS',
      'NAMES',
    ]),
    ...(evictions.pods === 0
      ? ['', notChecked.length > 0 ? 'No pod that can be seen is evicted.' : 'No pod is evicted.']
      : []),
    ...section('Stranded: nowhere to go', report.stranded, unplacedRow),
    ...section('Waiting for a pool to grow', report.waitingForPool, unplacedRow),
    ...podsSection('Timers that are running keep their deadline', report.alreadyCounting),
    ...podsSection('Timers that are cancelled', report.cancelled),
    ...podsSection('Pending, and would now fit', unblocked),
    ...podsSection('Keep running, but could not come back to their node', report.cannotReturn),
    ...section('Could newly enter reserved nodes', report.newlyAdmitted, ({ workload, nodes, keptOutBy }) => [
      title(workload),
      counted(nodes.total, 'node'),
      `kept out until now by ${listed(keptOutBy.map(formatTaint))}`,
    ]),
    ...section('Not checked', { total: notChecked.length, items: notChecked }, (gap) => [gap]),
    ...(isSimulated
      ? [
          '',
          paint(
            'dim',
            'Placement is a simulation, without preemption. The scheduler may choose other nodes.',
          ),
        ]
      : []),
  ];
}
