import type { Question } from '../../base/question.ts';
import type { Range } from './axis.ts';
import { cellReader, type Cell } from './cells.ts';
import { columnHeaderOf, rowHeaderOf, type ColumnHeader, type RowHeader } from './headers.ts';
import { layOut, type Layout } from './layout.ts';
import { locateColumn, locateRow } from './locate.ts';
import type { MatrixSpec, Views } from './spec.ts';

export interface WantedRange extends Range {
  /** Lines on screen, and where they were. The range moves as far as the first that still exists has moved. */
  readonly anchors?: readonly { readonly id: string; readonly index: number }[];
}

export interface WindowRequest extends MatrixSpec {
  readonly rows: WantedRange;
  readonly columns: WantedRange;
}

interface Stretch<Header> {
  readonly total: number;
  readonly start: number;
  /** How far the anchor has moved. */
  readonly shift: number;
  readonly items: readonly Header[];
}

export interface MatrixCounts {
  readonly workloads: number;
  readonly pods: number;
  readonly groups: number;
  readonly nodes: number;
  /** Before the filters. */
  readonly allPods: number;
  readonly allNodes: number;
}

export interface MatrixWindow {
  readonly revision: number;
  readonly counts: MatrixCounts;
  readonly rows: Stretch<RowHeader>;
  readonly columns: Stretch<ColumnHeader>;
  /** The stretches of columns, in the whole matrix, that are single nodes. */
  readonly nodeColumns: readonly Range[];
  /** Each distinct cell of the window, once. */
  readonly distinctCells: readonly Cell[];
  /** By row and then by column, a position in `distinctCells`. */
  readonly cells: readonly (readonly number[])[];
}

const MOST_HEADER_TAINTS = 6;

function follow(
  { start, count, anchors = [] }: WantedRange,
  total: number,
  indexOf: (id: string) => number | undefined,
): Range & { readonly shift: number } {
  let shift = 0;
  for (const { id, index } of anchors) {
    const found = indexOf(id);
    if (found === undefined) continue;
    shift = found - index;
    break;
  }
  const moved = Math.max(0, start + shift);
  // Past the end there is nothing to show, so a matrix that has shrunk gives its last lines.
  return { start: moved < total ? moved : Math.max(0, total - count), count, shift };
}

function countsOf({ planned, rows, groups }: Layout): MatrixCounts {
  let [workloads, pods] = [0, 0];
  for (const [position, row] of rows.branches.entries()) {
    if (row.workload !== rows.branches[position - 1]?.workload) workloads++;
    pods += row.pods.length;
  }
  return {
    workloads,
    pods,
    groups: groups.groups.length,
    nodes: groups.groupOf.size,
    allPods: planned.podCount,
    allNodes: planned.nodes.length,
  };
}

function cellNumberer(distinct: Cell[]): (cell: Cell) => number {
  const numbers = new Map<string, number>();
  return (cell) => {
    const { verdict, seconds, admitted, fit, pods, misplaced, was } = cell;
    const isPlain = (seconds ?? admitted ?? fit ?? pods ?? was) === undefined;
    const key = isPlain ? verdict : [verdict, seconds, admitted, fit, pods, misplaced, was].join();
    let number = numbers.get(key);
    if (number === undefined) numbers.set(key, (number = distinct.push(cell) - 1));
    return number;
  };
}

/** Some rows by some columns, by coordinate. Only these cells are judged. */
export function* matrixWindow(views: Views, request: WindowRequest): Question<MatrixWindow> {
  const layout = yield* layOut(views, request);
  const down = follow(request.rows, layout.rows.total, (id) => locateRow(layout, id)?.index);
  const across = follow(request.columns, layout.columns.total, (id) => locateColumn(layout, id)?.index);
  const [rows, columns] = [[...layout.rows.lines(down)], [...layout.columns.lines(across)]];
  const read = cellReader(layout, columns);
  const distinctCells: Cell[] = [];
  const numberOf = cellNumberer(distinctCells);
  const cells: number[][] = [];
  for (const row of rows) {
    yield;
    cells.push(read(row).map(numberOf));
  }
  return {
    revision: views.current.revision,
    counts: countsOf(layout),
    rows: { total: layout.rows.total, start: down.start, shift: down.shift, items: rows.map(rowHeaderOf) },
    columns: {
      total: layout.columns.total,
      start: across.start,
      shift: across.shift,
      items: columns.map((column) => columnHeaderOf(views, column, MOST_HEADER_TAINTS)),
    },
    nodeColumns: layout.columns.leafRanges(),
    distinctCells,
    cells,
  };
}
