import { firstOf } from '../../base/grouping.ts';
import type { Question } from '../../base/question.ts';
import { refKey } from '../../model/object.ts';
import type { Node, Pod } from '../../model/records.ts';
import type {
  CellDetail,
  ColumnDetail,
  MatrixAudit,
  MatrixCell,
  RowDetail,
} from '../../reports/schemas/matrix.ts';
import { auditOf } from './audit.ts';
import { isBlock, rowsOf, type RowLine } from './blocks.ts';
import { cellReader } from './cells.ts';
import { columnIdOf, nodesOf, setsOf, type Column, type ColumnChoice } from './columns.ts';
import { columnHeaderOf, rowHeaderOf } from './headers.ts';
import { layOut, type Layout } from './layout.ts';
import { locateColumn, locateRow, type Located } from './locate.ts';
import { misplacedAmong } from './misplaced.ts';
import { listTolerations, pairingsOf } from './pairing.ts';
import { podsOfRow, tolerationsOf, type Row } from './rows.ts';
import { summarizeRules } from './rule-summary.ts';
import type { MatrixSpec, Views } from './spec.ts';

export interface DetailRequest extends MatrixSpec {
  readonly row?: string;
  readonly column?: string;
  /** A cell by its place, instead of `row` and `column`. */
  readonly at?: { readonly row: number; readonly column: number };
  /** Columns whose nodes are added to those of `column`. */
  readonly moreColumns?: readonly string[];
  /** A node that the column last showed. The answer follows it when its taints move it to another group. */
  readonly lastSeen?: string;
  readonly audit?: boolean;
}

/** `choice` names exactly these nodes in an edit. */
type ChosenColumn = ColumnDetail & { readonly choice: ColumnChoice };

/** A part is absent when it was not asked for, or no longer exists. */
export interface MatrixDetail {
  readonly row?: RowDetail;
  readonly column?: ChosenColumn;
  readonly cell?: CellDetail;
  readonly audit?: MatrixAudit;
}

const MOST_NAMES = 8;
const MOST_PAIRINGS = 12;
const MOST_TAINTS = 200;

function lineAt<L>(lines: Iterable<L>, index: number): Located<L> | undefined {
  const [line] = lines;
  return line && { line, index, isFolded: false };
}

function findColumn(layout: Layout, request: DetailRequest): Located<Column> | undefined {
  const { column, lastSeen, moreColumns = [] } = request;
  const found = [
    column === undefined ? undefined : locateColumn(layout, column, lastSeen),
    ...moreColumns.map((id) => locateColumn(layout, id)),
  ].filter((each) => each !== undefined);
  const [first] = found;
  if (!first || found.length === 1) return first;
  const chosen = new Set(found.flatMap(({ line }) => nodesOf(line)));
  const nodes = layout.planned.nodes.filter((node) => chosen.has(node));
  const branch = { id: columnIdOf(first.line), title: `${found.length} columns`, nodes, choice: undefined };
  return { ...first, isFolded: false, line: { branch, leaf: undefined, fold: 'closed' } };
}

/** The line's pods on these nodes, with their rows. The misplaced come first. */
function podsOn({ planned }: Layout, line: RowLine, nodes: readonly Node[]): { pod: Pod; row: Row }[] {
  const names = new Set(nodes.map(({ name }) => name));
  return rowsOf(line)
    .flatMap((row) => {
      const pods = podsOfRow(row).filter(({ nodeName = '' }) => names.has(nodeName));
      const { despite, transient } = misplacedAmong(planned, pods);
      const ranks = new Map([
        ...despite.map((pod) => [pod, 0] as const),
        ...transient.map((pod) => [pod, 1] as const),
      ]);
      return pods.map((pod) => ({ pod, row, rank: ranks.get(pod) ?? 2 }));
    })
    .toSorted((a, b) => a.rank - b.rank);
}

function rowDetail(layout: Layout, { line, ...place }: Located<RowLine>, { branch }: Row): RowDetail {
  return {
    ...rowHeaderOf(layout, line),
    ...place,
    node: line.leaf?.nodeName,
    example: isBlock(line.branch) ? refKey(branch.workload) : undefined,
    tolerations: listTolerations(layout.planned, branch),
  };
}

function columnDetail(layout: Layout, { line, ...place }: Located<Column>): ChosenColumn {
  const { branch, leaf } = line;
  const nodes = nodesOf(line);
  return {
    ...columnHeaderOf(layout, line, MOST_TAINTS),
    ...place,
    names: firstOf(nodes, MOST_NAMES, ({ name }) => name),
    cordoned: nodes.filter(({ unschedulable }) => unschedulable).length,
    choice: (leaf ? undefined : branch.choice) ?? { by: 'names', names: nodes.map(({ name }) => name) },
  };
}

function cellDetail(
  layout: Layout,
  line: RowLine,
  column: Column,
  judged: Row,
  pods: readonly Pod[],
): CellDetail {
  const { planned, spec } = layout;
  const [nodes, tolerations] = [nodesOf(column), tolerationsOf(planned, judged.branch)];
  const former = layout.formerTolerations?.get(judged.branch.workload.key);
  const { total, items } = pairingsOf(layout, tolerations, setsOf(column), MOST_PAIRINGS, former);
  return {
    ...(cellReader(layout, [column])(line)[0] as MatrixCell),
    pairings: {
      total,
      items: items.map((it) => ({ ...it, nodes: firstOf(it.nodes, MOST_NAMES, ({ name }) => name) })),
    },
    running: firstOf(pods, MOST_NAMES, ({ namespace, name, nodeName = '' }) => ({
      namespace,
      name,
      node: nodeName,
    })),
    rules:
      spec.allRules && nodes.length > 0 && !isBlock(line.branch)
        ? summarizeRules(planned, judged, tolerations, nodes)
        : undefined,
  };
}

/** All about one row, one column, or the cell where they meet. */
export function* matrixDetail(views: Views, request: DetailRequest): Question<MatrixDetail> {
  const layout = yield* layOut(views, request);
  const { at } = request;
  const [row, column] = at
    ? [
        lineAt(layout.rows.lines({ start: at.row, count: 1 }), at.row),
        lineAt(layout.columns.lines({ start: at.column, count: 1 }), at.column),
      ]
    : [request.row === undefined ? undefined : locateRow(layout, request.row), findColumn(layout, request)];
  yield;
  const here = row && column ? podsOn(layout, row.line, nodesOf(column.line)) : [];
  // A block is explained by one of its workloads: one that runs there, if any does.
  const judged = here[0]?.row ?? (row && rowsOf(row.line)[0]);
  const pods = here.map(({ pod }) => pod);
  return {
    row: row && judged && rowDetail(layout, row, judged),
    column: column && columnDetail(layout, column),
    cell: row && column && judged && cellDetail(layout, row.line, column.line, judged, pods),
    audit: column && request.audit ? yield* auditOf(layout.planned, column.line) : undefined,
  };
}
