import type { Question } from '../../base/question.ts';
import type { MatrixCell, MatrixWindow } from '../../reports/schemas/matrix.ts';
import type { Range } from './axis.ts';
import { cellReader } from './cells.ts';
import { countsOf } from './counts.ts';
import { columnHeaderOf, MOST_HEADER_TAINTS, rowHeaderOf } from './headers.ts';
import { layOut } from './layout.ts';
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

function cellNumberer(distinct: MatrixCell[]): (cell: MatrixCell) => number {
  const numbers = new Map<string, number>();
  return (cell) => {
    const { verdict, seconds, admitted, fit, pods, was } = cell;
    const key = (seconds ?? admitted ?? fit ?? pods ?? was) === undefined ? verdict : JSON.stringify(cell);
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
  const distinctCells: MatrixCell[] = [];
  const numberOf = cellNumberer(distinctCells);
  const cells: number[][] = [];
  for (const row of rows) {
    yield;
    cells.push(read(row).map(numberOf));
  }
  return {
    revision: views.current.revision,
    counts: countsOf(layout),
    rows: {
      total: layout.rows.total,
      start: down.start,
      shift: down.shift,
      items: rows.map((row) => rowHeaderOf(layout, row)),
    },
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
