import { compareText } from '../../base/compare.ts';
import type { Question } from '../../base/question.ts';
import { nodeGroupsOf } from '../../cluster/node-groups.ts';
import type { Node } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { bareTaint, formatTaint } from '../../model/taints/identity.ts';
import type { MatrixCell, MatrixRow } from '../../reports/schemas/matrix.ts';
import { cellReader } from './cells.ts';
import { nodesOf, type Column } from './columns.ts';
import { rowHeaderOf } from './headers.ts';
import { layOut, type Layout } from './layout.ts';
import type { MatrixSpec, Views } from './spec.ts';

export interface FullColumn {
  /** A group's ID, or a node's name. */
  readonly id: string;
  /** A node's or a pool's name, or a label's value. A group by taints has none. */
  readonly title: string | undefined;
  /** Sorted. For a pool or a label, those of its first node. */
  readonly taints: readonly Taint[];
  readonly nodes: readonly Node[];
}

export interface FullRow extends MatrixRow {
  readonly cells: readonly MatrixCell[];
}

/** A whole matrix of taint verdicts, for writing out. Its rows are judged as they are read, and never held. */
export interface FullMatrix {
  readonly columns: readonly FullColumn[];
  readonly rowCount: number;
  readonly rows: () => Iterable<FullRow>;
}

function fullColumn(column: Column): FullColumn {
  const { branch, leaf } = column;
  const nodes = nodesOf(column);
  const taints = leaf
    ? leaf.taints.map(bareTaint).toSorted((a, b) => compareText(formatTaint(a), formatTaint(b)))
    : (nodeGroupsOf(nodes.slice(0, 1))[0]?.taints ?? []);
  return { id: leaf?.name ?? branch.id, title: leaf?.name ?? branch.title, taints, nodes };
}

function* fullRows(layout: Layout, columns: readonly Column[]): Iterable<FullRow> {
  const read = cellReader(layout, columns);
  for (const row of layout.rows.lines()) yield { cells: read(row), ...rowHeaderOf(layout, row) };
}

export function* fullMatrixOf(views: Views, spec: MatrixSpec): Question<FullMatrix> {
  const layout = yield* layOut(views, { ...spec, openRows: [], openColumns: [], allRules: false });
  const columns = [...layout.columns.lines()];
  return {
    columns: columns.map(fullColumn),
    rowCount: layout.rows.total,
    rows: () => fullRows(layout, columns),
  };
}
