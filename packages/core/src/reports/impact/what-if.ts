import { counted, formatCount, listed } from '../../base/text/phrases.ts';
import { nameKey } from '../../model/object.ts';
import { badge, code, commands, nodes, section } from '../document/build.ts';
import type { Block, Doc, Look, Span } from '../document/document.ts';
import type { Drain, WhatIfReport } from '../schemas/what-if.ts';
import { cureNote, type SoughtCure } from './cure.ts';
import { deletionSections } from './deletions.ts';
import { harmClauses } from './outcomes.ts';
import { roomSections } from './room.ts';
import { notes, warningSection } from './warnings.ts';
import { newNodesPhrase, strandedSections, waitingSection } from './workload-lists.ts';

const OUTCOMES = {
  allows: badge('Allows it', { tone: 'success', icon: 'check' }),
  slows: badge('Slows it', { tone: 'info', icon: 'clock' }),
  blocks: badge('Blocks it', { tone: 'danger', icon: 'ban' }),
};

function budgetSection({ budgets: { total, items, hidden } }: Drain): Block[] {
  if (total === 0) return [];
  const label = 'Disruption budgets';
  const columns = [{ header: 'Budget', width: '30%' }, { header: 'Drain', width: 104 }, { header: 'Why' }];
  const rows = items.map(({ budget, outcome, message }): Span[] => [
    code(nameKey(budget.namespace, budget.name)),
    OUTCOMES[outcome],
    message,
  ]);
  return section(label, [
    { type: 'table', label, noun: 'budget', few: 6, columns, total, hidden, items: rows },
  ]);
}

export function drainCommandBlocks({ command, flags }: Drain): Block[] {
  return [
    ...commands('drain command', [command]),
    ...notes(
      'The drain stops unless you add',
      flags.map(({ flag, reason }) => `${flag}: ${reason}`),
    ),
  ];
}

function verdictOf(report: WhatIfReport): [string, Look] {
  const { check, drain, preempted, atRisk, mayBePreempted, waitingForPool, warnings } = report;
  if (check === 'fail')
    return [
      drain?.held ? 'The drain cannot finish' : 'Not every pod keeps a place',
      { tone: 'danger', icon: 'ban' },
    ];
  if (check === 'unknown') {
    const isChance = preempted.pods + atRisk.total + mayBePreempted.total + (drain?.held ?? 0) > 0;
    return [
      isChance ? 'At risk' : 'Nothing is stranded, but not all of the cluster can be seen',
      { tone: 'warning', icon: 'alert' },
    ];
  }
  if (waitingForPool.total > 0)
    return [
      `Needs ${newNodesPhrase(report.newNodes)}, which a pool could make`,
      { tone: 'info', icon: 'clock' },
    ];
  if (warnings.items.some((warning) => warning.code === 'not-recreated'))
    return ['Some pods are not made again', { tone: 'warning', icon: 'alert' }];
  if (report.notChecked.length > 0)
    return ['Nothing is stranded, as far as could be checked', { tone: 'neutral', icon: 'help' }];
  return ['Nothing is stranded', { tone: 'success', icon: 'check-circle' }];
}

function summaryOf(report: WhatIfReport): string {
  const { drain, evictions } = report;
  const pods = counted(evictions.pods, 'pod');
  if (!drain) return `The loss ${listed([`takes ${pods}`, ...harmClauses(report)], Infinity)}.`;
  const evicts =
    drain.held > 0
      ? `evicts only ${formatCount(drain.pods - drain.held)} of ${counted(drain.pods, 'pod')}`
      : `evicts ${pods}`;
  const stay =
    drain.daemonPods > 0
      ? ` It leaves ${counted(drain.daemonPods, 'DaemonSet or static pod')} in place.`
      : '';
  return `The drain ${listed([evicts, ...harmClauses(report)], Infinity)}.${stay}`;
}

export function whatIfVerdict(report: WhatIfReport): { title: string; look: Look; summary: string } {
  const [title, look] = verdictOf(report);
  return { title, look, summary: summaryOf(report) };
}

export function whatIfBlocks(report: WhatIfReport, cure: SoughtCure, retiring?: string): Block[] {
  return [
    ...notes('Not checked', report.notChecked),
    ...strandedSections(report),
    ...cureNote(cure, retiring),
    ...(report.drain ? budgetSection(report.drain) : []),
    ...warningSection(report.warnings),
    ...waitingSection(report),
    ...roomSections(report.room),
    ...deletionSections(report, report.drain ? 'drain' : 'loss'),
  ];
}

export function whatIfDoc(report: WhatIfReport, cluster: string, cure: SoughtCure): Doc {
  const {
    action,
    drain,
    nodes: { total, items },
  } = report;
  const { title, look, summary } = whatIfVerdict(report);
  const happens = `${total === 1 ? 'is' : 'are'} ${action === 'drain' ? 'drained' : 'lost'}`;
  return {
    title: [
      `What if ${counted(total, 'node')} of `,
      code(cluster),
      ` ${happens}: `,
      nodes({ count: total, names: items }),
    ],
    lead: [[badge(`${title}.`, look), ` ${summary}`]],
    blocks: [...whatIfBlocks(report, cure), ...section('To drain', drain ? drainCommandBlocks(drain) : [])],
  };
}
