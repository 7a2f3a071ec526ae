import type { MatrixCell, MatrixColumn, MatrixRow } from '@taintmap/api';
import { counted, formatSeconds, formatTaint, type Verdict } from '@taintmap/core';
import type { IconName } from '../../ui/icon-paths.ts';
import type { Tone } from '../../ui/tone.ts';

interface Look {
  readonly icon: IconName;
  readonly tone: Tone;
}

/** Each has a shape of its own, so that it reads without colour. The three refusals share their effect's. */
export const VERDICT_LOOKS: Readonly<Record<Verdict, Look & { readonly meaning: string }>> = {
  untainted: { icon: 'dot', tone: 'neutral', meaning: 'There are no taints.' },
  tolerated: { icon: 'check', tone: 'success', meaning: 'Every taint is tolerated.' },
  avoided: {
    icon: 'wave',
    tone: 'info',
    meaning: 'A PreferNoSchedule taint sends new pods elsewhere if it can.',
  },
  timed: { icon: 'clock', tone: 'timed', meaning: 'A NoExecute taint is tolerated only for a time.' },
  blocked: { icon: 'ban', tone: 'warning', meaning: 'A NoSchedule taint keeps new pods out.' },
  evicted: {
    icon: 'eject',
    tone: 'danger',
    meaning: 'A NoExecute taint keeps pods out and deletes any that are there.',
  },
};

export function lookOfCell({ verdict, admitted, fit }: MatrixCell): Look {
  const isKeptOut = admitted === undefined ? verdict === 'blocked' || verdict === 'evicted' : admitted === 0;
  if (fit === 0 && !isKeptOut) return { icon: 'close', tone: 'neutral' };
  if (admitted !== undefined) return { icon: 'mixed', tone: isKeptOut ? 'warning' : 'success' };
  return fit && verdict === 'untainted' ? VERDICT_LOOKS.tolerated : VERDICT_LOOKS[verdict];
}

export function verdictText({ verdict, seconds }: Pick<MatrixCell, 'verdict' | 'seconds'>): string {
  return seconds === undefined ? verdict : `timed ${formatSeconds(seconds)}`;
}

/** What a cell says, where there is room for words. */
export function cellText(cell: MatrixCell, nodes: number): string {
  if (cell.fit !== undefined) return `${cell.fit} of ${nodes} fit`;
  return cell.admitted === undefined ? verdictText(cell) : `${cell.admitted} of ${nodes}`;
}

/** All that a cell shows, for those who do not see it. */
export function describeCell(cell: MatrixCell, nodes: number): string {
  const { admitted, fit, pods, misplaced, was } = cell;
  return [
    admitted === undefined ? verdictText(cell) : `mixed, ${admitted} of ${nodes} let it in`,
    fit !== undefined && `${fit} of ${nodes} fit`,
    pods && `${counted(pods, 'pod')} here`,
    misplaced && `${misplaced} despite a taint`,
    was && `was ${was}`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function describeRow({ kind, namespace, name, variant, pods, pending }: MatrixRow): string {
  const counts =
    kind === 'Pod' ? [pending && 'Pending'] : [counted(pods, 'pod'), pending && `${pending} Pending`];
  return [`${kind} ${namespace}/${name}`, variant && `variant ${variant}`, ...counts]
    .filter(Boolean)
    .join(', ');
}

export function describeColumn({ node, onlyNode, title, nodes, taints, moreTaints }: MatrixColumn): string {
  const texts = taints.map((each) => {
    const share = each.nodes < nodes && each.staged !== 'removed' ? ` on ${each.nodes}` : '';
    return formatTaint(each.taint) + share + (each.staged ? ` (${each.staged})` : '');
  });
  if (moreTaints > 0) texts.push(`${moreTaints} more`);
  const name = node ?? [title, counted(nodes, 'node'), onlyNode].filter(Boolean).join(', ');
  return `${name}: ${texts.join(', ') || 'no taints'}`;
}
