import type { Impact, PlanWarning } from '@taintmap/api';
import { counted, formatSeconds, formatTaint, listed, type ObjectRef, type FirstOf } from '@taintmap/core';

export type EvictedWorkload = Impact['evictions']['workloads']['items'][number];
export type Fate = keyof EvictedWorkload['fates'];

export function hiddenIn({ total, items }: FirstOf<unknown>): number {
  return total - items.length;
}

export function afterWhen(seconds: number): string {
  return seconds === 0 ? 'at once' : `after ${formatSeconds(seconds)}`;
}

/** Worst first. */
export const FATES: readonly (readonly [Fate, string])[] = [
  ['stranded', 'stranded'],
  ['not-recreated', 'not made again'],
  ['returns', 'made again in place'],
  ['waits-for-pool', 'waiting for a pool'],
  ['unknown', 'spared if reverted in time'],
  ['placed', 'placed'],
];

export const WARNING_TITLES: Readonly<Record<PlanWarning['code'], string>> = {
  'force-detach': 'Volumes are detached by force',
  'guard-removed': 'A protective taint is removed',
  'budget-bypassed': 'A disruption budget is bypassed',
  'not-recreated': 'Pods will not be made again',
  'local-data': 'Local data is lost',
  'do-not-disrupt': 'Pods that ask not to be disrupted are deleted',
  'eviction-loop': 'Pods will be deleted again and again',
  'daemonset-gap': 'A DaemonSet loses nodes',
  'will-be-reverted': 'A controller will undo this',
  'not-in-pool': 'The pool’s next node will differ',
};

export const SIMULATION = 'Placement is a simulation: the scheduler may choose other nodes.';

export interface WorkloadList extends FirstOf<{ readonly workload: ObjectRef; readonly detail: string }> {
  readonly title: string;
  readonly description: string;
}

function names({ total, items }: FirstOf<string>): string {
  const shown = items.slice(0, 3);
  return total > shown.length ? `${shown.join(', ')} and ${total - shown.length} more` : listed(shown);
}

function list<Item extends { readonly workload: ObjectRef }>(
  [title, description]: readonly [string, string],
  { total, items }: FirstOf<Item>,
  detail: (item: Item) => string,
): WorkloadList {
  return {
    title,
    description,
    total,
    items: items.map((item) => ({ workload: item.workload, detail: detail(item) })),
  };
}

const WHEN = { evicted: 'once deleted', pending: 'Pending now', 'on-restart': 'at the next restart' };

function unplaced({ pods, when, reason, pools }: Impact['stranded']['items'][number]): string {
  return `${counted(pods, 'pod')}, ${WHEN[when]}. ${reason}${pools.length > 0 ? ` Could grow: ${listed(pools)}.` : ''}`;
}

function onNodes({ pods }: Impact['unblocked']['workloads']['items'][number]): string {
  const nodes = [...new Set(pods.items.map(({ node }) => node))];
  return `${counted(pods.total, 'pod')} on ${listed(nodes)}`;
}

function timers(timed: Impact['cancelled']['workloads']['items'][number]): string {
  const soonest = Math.min(...timed.pods.items.map(({ afterSeconds }) => afterSeconds));
  return `${onNodes(timed)}, ${soonest > 0 ? `about ${formatSeconds(soonest)} left` : 'due about now'}`;
}

export function strandedList({ stranded }: Impact): WorkloadList {
  return list(['Stranded', 'No node and no known pool would take these.'], stranded, unplaced);
}

/** The parts of an impact that are lists of workloads, for the drawer and for Markdown alike. Empty ones are left out. */
export function workloadLists(impact: Impact): WorkloadList[] {
  return [
    strandedList(impact),
    list(
      ['Waiting for a pool to grow', 'No node has room now, but a pool could make one.'],
      impact.waitingForPool,
      unplaced,
    ),
    list(
      [
        'Timers already running',
        'They keep their deadlines. The times are estimates: only the controller knows when it began to count.',
      ],
      impact.alreadyCounting.workloads,
      timers,
    ),
    list(
      ['Timers cancelled', 'These pods would have been deleted, and now stay. The times are estimates.'],
      impact.cancelled.workloads,
      timers,
    ),
    list(
      ['Pending pods that would fit', `Placed together. ${SIMULATION}`],
      impact.unblocked.workloads,
      onNodes,
    ),
    list(
      [
        'Could not come back',
        'These keep running, but their replacements could not return to the same node.',
      ],
      impact.cannotReturn.workloads,
      onNodes,
    ),
    list(
      ['Could newly enter', 'These nodes were reserved, and would now be open to these workloads.'],
      impact.newlyAdmitted,
      ({ nodes, keptOutBy }) =>
        `${names(nodes)}, until now kept out by ${listed(keptOutBy.map(formatTaint))}`,
    ),
  ].filter(({ total }) => total > 0);
}
