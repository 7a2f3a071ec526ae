import type { FirstOf } from '../../base/grouping.ts';
import { counted, formatSeconds, listed } from '../../base/text/phrases.ts';
import type { ObjectRef } from '../../model/object.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import { muted, named, nodes, section } from '../document/build.ts';
import type { Block, Text } from '../document/document.ts';
import type { ImpactReport, Outcome, UnplacedWorkload } from '../schemas/impact.ts';
import { SIMULATION } from './outcomes.ts';

function workloadSection<Item extends { readonly workload: ObjectRef }>(
  [title, description]: readonly [string, string],
  { total, items, hidden }: FirstOf<Item>,
  detail: (item: Item) => Text,
): Block[] {
  if (total === 0) return [];
  const pairs = items.map((item) => [named(item.workload), detail(item)] as const);
  return section(
    title,
    [{ type: 'pairs', label: title, noun: 'workload', few: 4, total, hidden, items: pairs }],
    {
      description,
    },
  );
}

const WHEN = {
  evicted: 'once deleted',
  pending: 'Pending now',
  'on-restart': 'at the next restart',
  rollout: 'as it rolls out',
};

function unplaced({ pods, when, reason, pools }: UnplacedWorkload): Text {
  const growing = pools.length > 0 ? ` ${pools.length > 1 ? 'Pools' : 'Pool'}: ${listed(pools)}.` : '';
  return [`${counted(pods, 'pod')}, ${WHEN[when]}. `, muted(reason + growing)];
}

function onNodes({ pods }: ImpactReport['unblocked']['workloads']['items'][number]): string {
  return `${counted(pods.total, 'pod')} on ${listed([...new Set(pods.items.map(({ node }) => node))])}`;
}

function timers(timed: ImpactReport['cancelled']['workloads']['items'][number]): string {
  const soonest = Math.min(...timed.pods.items.map(({ afterSeconds }) => afterSeconds));
  return `${onNodes(timed)}, ${soonest > 0 ? `about ${formatSeconds(soonest)} left` : 'due about now'}`;
}

const BY_CHANCE = 'The scheduler breaks ties at random, and pods reach it in no fixed order.';

export function strandedSections({ stranded, atRisk, mayBePreempted }: Outcome): Block[] {
  const victims = { ...mayBePreempted, items: mayBePreempted.items.map((workload) => ({ workload })) };
  return [
    ...workloadSection(['Stranded', 'No node and no known pool would take these.'], stranded, unplaced),
    ...workloadSection(
      ['At risk', `These found no node in some runs of the simulation. ${BY_CHANCE}`],
      atRisk,
      unplaced,
    ),
    ...workloadSection(
      ['May be preempted', BY_CHANCE],
      victims,
      () => 'Loses pods in other runs than the one shown.',
    ),
  ];
}

/** `about 3 new nodes`. */
export function newNodesPhrase(newNodes: Outcome['newNodes']): string {
  const count = newNodes.reduce((sum, each) => sum + each.count, 0);
  return count > 0 ? `about ${counted(count, 'new node')}` : 'new nodes';
}

export function waitingSection({ waitingForPool, newNodes }: Outcome): Block[] {
  const pools = listed(
    newNodes.map(({ pool, count }) => (newNodes.length > 1 ? `${count} in ${pool}` : `in ${pool}`)),
  );
  const needs = `No node has room now. These wait for ${newNodesPhrase(newNodes)}${pools && ` (${pools})`}.`;
  const heading = ['Waiting for a pool to grow', needs] as const;
  return workloadSection(heading, waitingForPool, unplaced);
}

export function newlyAdmittedSection(impact: Pick<ImpactReport, 'newlyAdmitted'>): Block[] {
  return workloadSection(
    ['Could newly enter', 'These nodes were reserved, and would now be open to these workloads.'],
    impact.newlyAdmitted,
    ({ nodes: { total, items }, keptOutBy }) => [
      nodes({ count: total, names: items }),
      ` until now kept out by ${listed(keptOutBy.map(formatTaint))}`,
    ],
  );
}

/** What a plan does to pods that it does not delete. */
export function sideEffectSections(impact: ImpactReport): Block[] {
  return [
    ...workloadSection(
      [
        'Timers already running',
        'They keep their deadlines. The times are estimates: only the controller knows when it began to count.',
      ],
      impact.alreadyCounting.workloads,
      timers,
    ),
    ...workloadSection(
      ['Timers cancelled', 'These pods would have been deleted, and now stay. The times are estimates.'],
      impact.cancelled.workloads,
      timers,
    ),
    ...workloadSection(
      ['Pending pods that would fit', `Placed together. ${SIMULATION}`],
      impact.unblocked.workloads,
      onNodes,
    ),
    ...workloadSection(
      [
        'Could not come back',
        'These keep running, but their replacements could not return to the same node.',
      ],
      impact.cannotReturn.workloads,
      onNodes,
    ),
    ...newlyAdmittedSection(impact),
  ];
}
