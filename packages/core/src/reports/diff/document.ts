import type { FirstOf } from '../../base/grouping.ts';
import { counted, formatCount, listed } from '../../base/text/phrases.ts';
import { badge, code, muted, named, section } from '../document/build.ts';
import type { Block, Doc, Look, Text } from '../document/document.ts';
import { deletionSections } from '../impact/deletions.ts';
import { changeSection, differenceOf } from '../impact/document.ts';
import { harmClauses } from '../impact/outcomes.ts';
import { roomSections } from '../impact/room.ts';
import { notes, warningSection } from '../impact/warnings.ts';
import {
  newlyAdmittedSection,
  newNodesPhrase,
  strandedSections,
  waitingSection,
} from '../impact/workload-lists.ts';
import type { DiffReport } from '../schemas/diff.ts';

const FEW_PLACES = 5;

function poolSection({ pools: { total, items } }: DiffReport): Block[] {
  if (total === 0) return [];
  const label = 'Pools';
  const pairs = items.map((pool): [Text, Text] => {
    const difference = differenceOf(pool);
    return [
      [`${pool.kind} `, code(pool.name)],
      [...(difference ? [code(difference), '. '] : []), pool.detail],
    ];
  });
  return section(label, [{ type: 'pairs', label, noun: 'pool', few: 6, total, items: pairs }]);
}

function placeList({ total, items }: FirstOf<string>): Text {
  const shown = items.slice(0, FEW_PLACES);
  const more = total > shown.length ? ` and ${formatCount(total - shown.length)} more` : '';
  return total === 0 ? muted('none') : shown.join(', ') + more;
}

function accessSection({ workloads: { total, items } }: DiffReport): Block[] {
  if (total === 0) return [];
  const label = 'Who gains and loses which pools';
  const columns = [{ header: 'Workload', width: '46%' }, { header: 'Loses' }, { header: 'Gains' }];
  const rows = items.map(({ workload, isNew, gains, loses }): Text[] => [
    [named(workload), ...(isNew ? [' ', muted('(new)')] : [])],
    placeList(loses),
    placeList(gains),
  ]);
  return section(label, [{ type: 'table', label, noun: 'workload', few: 8, columns, total, items: rows }], {
    description: 'By taints and labels, whatever the room. A node that is in no pool stands for itself.',
  });
}

function verdictOf(report: DiffReport): [string, Look] {
  const { check, stranded, evictions, preempted, atRisk, mayBePreempted, waitingForPool } = report;
  if (check === 'fail') {
    const isDeletion = stranded.total === 0 && evictions.pods + preempted.pods > 0;
    return [
      isDeletion ? 'Pods are deleted' : 'A workload is left with no place',
      { tone: 'danger', icon: 'ban' },
    ];
  }
  if (check === 'unknown') {
    const isChance = preempted.pods + atRisk.total + mayBePreempted.total > 0;
    return [isChance ? 'At risk' : 'Not everything could be checked', { tone: 'warning', icon: 'alert' }];
  }
  return waitingForPool.total > 0
    ? [`Needs ${newNodesPhrase(report.newNodes)}, which a pool could make`, { tone: 'info', icon: 'clock' }]
    : ['Nothing is stranded', { tone: 'success', icon: 'check-circle' }];
}

function summaryOf(report: DiffReport): string {
  const { pools, changes, workloads, evictions } = report;
  const changed = [
    pools.total > 0 && counted(pools.total, 'pool'),
    changes.total > 0 && `the taints of ${counted(changes.total, 'node')}`,
    workloads.total > 0 && `where ${counted(workloads.total, 'workload')} may run`,
  ].filter((clause) => clause !== false);
  const harm = [
    ...(evictions.pods > 0 ? [`deletes ${counted(evictions.pods, 'pod')}`] : []),
    ...harmClauses(report),
  ];
  const what =
    changed.length > 0
      ? `It changes ${listed(changed)}.`
      : "No node's taints change, and nobody gains or loses a pool.";
  return harm.length > 0 ? `${what} It ${listed(harm, Infinity)}.` : what;
}

export function diffVerdict(report: DiffReport): { title: string; look: Look; summary: string } {
  const [title, look] = verdictOf(report);
  return { title, look, summary: summaryOf(report) };
}

export function diffDoc(report: DiffReport, old: string, next: string): Doc {
  const { title, look, summary } = diffVerdict(report);
  return {
    title: ['What ', code(next), ' changes in ', code(old)],
    lead: [[badge(`${title}.`, look), ` ${summary}`]],
    blocks: [
      ...notes('Not checked', report.notChecked),
      ...poolSection(report),
      ...strandedSections(report),
      ...warningSection(report.warnings),
      ...deletionSections(report, 'taint'),
      ...waitingSection(report),
      ...accessSection(report),
      ...newlyAdmittedSection(report),
      ...roomSections(report.room),
      ...changeSection({ changes: report.changes, unchanged: 0 }),
    ],
  };
}
