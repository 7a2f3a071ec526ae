import {
  answer,
  CONTROLLER_KINDS,
  counted,
  coverageGap,
  formatSeconds,
  formatTaint,
  listed,
  parseSelector,
  type View,
} from '@taintmap/core';
import { taintRows, type TaintRow } from '@taintmap/core/inventory';
import { POOL_KINDS } from '@taintmap/core/pools';
import { utcTime } from '@taintmap/core/reports';
import { EXIT, type ExitCode } from '../../exit-code.ts';
import type { SourceFlags } from '../../source/flags.ts';
import { openSource } from '../../source/open-source.ts';
import { requireNodes } from '../../source/require-nodes.ts';
import { note, printJson, printLines, warn } from '../../terminal/output.ts';
import { table } from '../../terminal/table.ts';

interface TaintsFlags extends SourceFlags {
  readonly selector?: string;
  readonly output: 'text' | 'json';
}

function jsonOf({ taint, nodes, category, owners, age, workloads }: TaintRow): object {
  return {
    ...taint,
    nodes,
    category,
    owners,
    since: age && utcTime(age.since),
    mayBeOlder: age?.isLowerBound,
    manager: age?.manager,
    toleratedBy: workloads.length,
    workloads,
  };
}

function cellsOf({ taint, nodes, owners, age, workloads }: TaintRow): string[] {
  // A workload that tolerates everything says little about this taint.
  const names = workloads.filter(({ byKey }) => byKey).map(({ namespace, name }) => `${namespace}/${name}`);
  const addedBy = age?.manager && !age.isLowerBound ? `added by ${age.manager}` : '-';
  return [
    formatTaint(taint),
    nodes.length === 1 ? nodes.join() : counted(nodes.length, 'node'),
    listed(owners, 2) || addedBy,
    age ? `${age.isLowerBound ? '>=' : ''}${formatSeconds(age.seconds)}` : '-',
    `${workloads.length}${names.length > 0 ? `: ${names.slice(0, 2).join(', ')}${workloads.length > Math.min(2, names.length) ? ', ...' : ''}` : ''}`,
  ];
}

function notCheckedOf(view: View): string[] {
  const gap = coverageGap(view.coverage('Pod'));
  return gap ? [`who tolerates each taint: not every pod was read, since ${gap}.`] : [];
}

export async function run(flags: TaintsFlags): Promise<ExitCode> {
  const selector = parseSelector(flags.selector ?? '');
  const source = await openSource(flags, {
    kinds: ['Node', 'Pod', ...CONTROLLER_KINDS, ...POOL_KINDS, 'RuntimeClass'],
  });
  const view = source.view();
  requireNodes(view, 'A list of taints');
  const rows = answer(taintRows(view, selector));
  const notChecked = notCheckedOf(view);
  if (flags.output === 'json') {
    await printJson({ taints: rows.map(jsonOf), notChecked });
    return EXIT.done;
  }
  if (rows.length === 0)
    note(flags.selector ? 'No node with those labels has a taint.' : 'No node has a taint.');
  else await printLines(table(['TAINT', 'NODES', 'OWNER', 'AGE', 'TOLERATED BY'], rows.map(cellsOf)));
  for (const line of notChecked) warn(`Not checked: ${line}`);
  return EXIT.done;
}
