import { counted, formatCount } from '../../base/text/phrases.ts';
import { nameKey } from '../../model/object.ts';
import { badge, code, commands, muted, named, paragraph, section } from '../document/build.ts';
import type { Block, Text } from '../document/document.ts';
import type { DrainPreview } from '../schemas/impact.ts';
import { fateBadges, SIMULATION } from './outcomes.ts';
import { notes, warningSection } from './warnings.ts';

const OUTCOMES = {
  allows: badge('Allows it', { tone: 'success', icon: 'check' }),
  slows: badge('Slows it', { tone: 'info', icon: 'clock' }),
  blocks: badge('Blocks it', { tone: 'danger', icon: 'ban' }),
};

function budgetSection({ budgets: { total, items } }: DrainPreview): Block[] {
  if (total === 0) return [];
  const label = 'Disruption budgets';
  const columns = [{ header: 'Budget', width: '30%' }, { header: 'Drain', width: 104 }, { header: 'Why' }];
  const rows = items.map(({ budget, outcome, message }) => [
    code(nameKey(budget.namespace, budget.name)),
    OUTCOMES[outcome],
    message,
  ]);
  return section(label, [{ type: 'table', label, noun: 'budget', few: 6, columns, total, items: rows }]);
}

function workloadSection({ workloads: { total, items } }: DrainPreview): Block[] {
  if (total === 0) return [];
  const label = 'Workloads that lose pods';
  const columns = [
    { header: 'Workload', width: '42%' },
    { header: 'Pods', width: 60 },
    { header: 'Replacements' },
  ];
  const rows = items.map(({ workload, pods, fates, reason }): Text[] => [
    named(workload),
    formatCount(pods),
    [fateBadges(fates), muted(reason ? ` ${reason}` : '')],
  ]);
  return section(label, [{ type: 'table', label, noun: 'workload', few: 6, columns, total, items: rows }], {
    description: SIMULATION,
  });
}

export function drainBlocks(drain: DrainPreview): Block[] {
  const { pods, daemonPods, warnings, notChecked, command, flags } = drain;
  return [
    paragraph(
      `The drain evicts ${counted(pods, 'pod')} and leaves ${counted(daemonPods, 'DaemonSet or static pod')}.`,
    ),
    ...commands('drain command', [command]),
    ...notes(
      'The drain stops unless you add',
      flags.map(({ flag, reason }) => `${flag}: ${reason}`),
    ),
    ...notes('Not checked', notChecked),
    ...budgetSection(drain),
    ...warningSection({ total: warnings.length, items: warnings }),
    ...workloadSection(drain),
  ];
}
