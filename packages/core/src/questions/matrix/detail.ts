import { firstOf, type FirstOf } from '../../base/grouping.ts';
import type { Question } from '../../base/question.ts';
import { cellReader, type Cell } from './cells.ts';
import { nodesOf, type Column, type ColumnChoice } from './columns.ts';
import { columnHeaderOf, rowHeaderOf, type ColumnHeader, type RowHeader } from './headers.ts';
import { layOut, type Layout } from './layout.ts';
import { locateColumn, locateRow, type Located } from './locate.ts';
import { listTolerations, pairingsOf, type ListedToleration, type Pairing } from './pairing.ts';
import { podsOfRow, tolerationsOf, type Row } from './rows.ts';
import { summarizeRules, type RuleSummary } from './rule-summary.ts';
import type { MatrixSpec, Views } from './spec.ts';

export interface DetailRequest extends MatrixSpec {
  readonly row?: string;
  readonly column?: string;
  /** A node that the column last showed. The answer follows it when an edit moves it to another group. */
  readonly lastSeen?: string;
}

interface Place {
  /** Absent where the filters hide it. */
  readonly index?: number;
  /** Its workload or group is closed, and `index` is that one's. */
  readonly isFolded: boolean;
}

interface RowDetail extends RowHeader, Place {
  /** Where a single pod is. */
  readonly node?: string;
  readonly tolerations: readonly ListedToleration[];
}

interface ColumnDetail extends ColumnHeader, Place {
  readonly names: FirstOf<string>;
  readonly cordoned: number;
  /** Names exactly these nodes in an edit. */
  readonly choice: ColumnChoice;
}

interface CellDetail extends Cell {
  readonly pairings: FirstOf<Omit<Pairing, 'nodes'> & { readonly nodes: FirstOf<string> }>;
  readonly running: FirstOf<{ readonly name: string; readonly node: string }>;
  readonly rules?: RuleSummary;
}

/** A part is absent when it was not asked for, or no longer exists. */
export interface MatrixDetail {
  readonly row?: RowDetail;
  readonly column?: ColumnDetail;
  readonly cell?: CellDetail;
}

const MOST_NAMES = 8;
const MOST_PAIRINGS = 12;
const MOST_TAINTS = 200;

function placeOf({ line, index }: Located<Row | Column>): Place {
  return { index, isFolded: index !== undefined && line.leaf !== undefined && line.fold === 'closed' };
}

function rowDetail({ planned }: Layout, found: Located<Row>): RowDetail {
  const { branch, leaf } = found.line;
  return {
    ...rowHeaderOf(found.line),
    ...placeOf(found),
    node: leaf?.nodeName,
    tolerations: listTolerations(planned, branch),
  };
}

function columnDetail(layout: Layout, found: Located<Column>): ColumnDetail {
  const { branch, leaf } = found.line;
  const nodes = nodesOf(found.line);
  return {
    ...columnHeaderOf(layout, found.line, MOST_TAINTS),
    ...placeOf(found),
    names: firstOf(nodes, MOST_NAMES, ({ name }) => name),
    cordoned: nodes.filter(({ unschedulable }) => unschedulable).length,
    choice: (leaf ? undefined : branch.choice) ?? { by: 'names', names: nodes.map(({ name }) => name) },
  };
}

function cellDetail(layout: Layout, row: Row, column: Column): CellDetail | undefined {
  const { planned, spec } = layout;
  const [cell] = cellReader(layout, [column])(row);
  const [nodes, tolerations] = [nodesOf(column), tolerationsOf(planned, row.branch)];
  const names = new Set(nodes.map(({ name }) => name));
  const { total, items } = pairingsOf(layout, tolerations, nodes, MOST_PAIRINGS);
  return (
    cell && {
      ...cell,
      pairings: {
        total,
        items: items.map((it) => ({ ...it, nodes: firstOf(it.nodes, MOST_NAMES, ({ name }) => name) })),
      },
      running: firstOf(
        podsOfRow(row).filter(({ nodeName = '' }) => names.has(nodeName)),
        MOST_NAMES,
        ({ name, nodeName = '' }) => ({ name, node: nodeName }),
      ),
      rules: spec.allRules ? summarizeRules(planned, row, tolerations, nodes) : undefined,
    }
  );
}

/** All about one row, one column, or the cell where they meet. */
export function* matrixDetail(views: Views, request: DetailRequest): Question<MatrixDetail> {
  const layout = yield* layOut(views, request);
  const row = request.row === undefined ? undefined : locateRow(layout, request.row);
  const column =
    request.column === undefined ? undefined : locateColumn(layout, request.column, request.lastSeen);
  yield;
  return {
    row: row && rowDetail(layout, row),
    column: column && columnDetail(layout, column),
    cell: row && column && cellDetail(layout, row.line, column.line),
  };
}
