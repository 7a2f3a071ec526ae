import type { MatrixCell, MatrixColumn, MatrixRow, NodeState } from '../../reports/schemas/matrix.ts';
import { counted, formatSeconds } from '../../base/text/phrases.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import type { TaintVerdict } from '../../model/taints/verdict.ts';

const STATE_WORDS: Readonly<Record<NodeState, string>> = {
  failed: 'failed',
  cordoned: 'cordoned',
  starting: 'starting',
  leaving: 'being removed',
  marked: 'marked by an autoscaler',
};

export function verdictText({ verdict, seconds }: TaintVerdict): string {
  return seconds === undefined ? verdict : `timed ${formatSeconds(seconds)}`;
}

/** The pods that run against a lasting taint, or against a NoExecute one. */
export function despiteOf({ misplaced = 0, transient = 0 }: MatrixCell): number {
  return misplaced - transient;
}

/** All that a cell shows, in words: for screen readers and for the CSV of a view. */
export function describeCell(cell: MatrixCell, nodes: number): string {
  const { admitted, workloads, fit, pods, transient, was } = cell;
  const share =
    workloads === undefined
      ? `${admitted} of ${nodes} let it in`
      : `${counted(workloads, 'workload')} let in`;
  return [
    admitted === undefined ? verdictText(cell) : `mixed, ${share}, at worst ${verdictText(cell)}`,
    fit !== undefined && `${fit} of ${nodes} fit`,
    pods && `${counted(pods, 'pod')} here`,
    despiteOf(cell) && `${despiteOf(cell)} despite a taint`,
    transient && `${transient} on a node that takes no new pods`,
    was && `was ${was}`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function describeRow({ kind, namespace, name, variant, workloads, pods, pending }: MatrixRow): string {
  const counts =
    kind === 'Pod' ? [pending && 'Pending'] : [counted(pods, 'pod'), pending && `${pending} Pending`];
  const title = kind === 'Namespace' ? `Namespace ${name}` : name;
  return [workloads ? title : `${kind} ${namespace}/${name}`, variant && `variant ${variant}`, ...counts]
    .filter(Boolean)
    .join(', ');
}

/** `1 failed, 2 cordoned`. */
export function describeStates({ states }: Pick<MatrixColumn, 'states'>): string {
  return states.map(({ state, nodes }) => `${nodes} ${STATE_WORDS[state]}`).join(', ');
}

export function describeColumn(column: MatrixColumn): string {
  const { node, name, nodes, taints, moreTaints, states } = column;
  const texts = taints.map((each) => {
    const share = each.nodes < nodes && each.staged !== 'removed' ? ` on ${each.nodes}` : '';
    return formatTaint(each.taint) + share + (each.staged ? ` (${each.staged})` : '');
  });
  if (moreTaints > 0) texts.push(`${moreTaints} more`);
  const state = node === undefined && states.length > 0 ? ` (${describeStates(column)})` : '';
  return `${node ?? `${name}, ${counted(nodes, 'node')}`}${state}: ${texts.join(', ') || 'no taints'}`;
}
