import type { MatrixCell, MatrixColumn } from '@taintmap/core/schemas';
import { tileOf } from '../looks.ts';
import type { Brush } from './brush.ts';
import { indexesOf, NODE_WIDTH, xOf, yOf, type Scene } from './geometry.ts';
import { cellAt, columnAt } from './loaded.ts';
import { paintTile } from './paint-tile.ts';

interface Columns {
  readonly headers: readonly (MatrixColumn | undefined)[];
  /** Where each starts, and where the last ends. */
  readonly edges: readonly number[];
}

/** Neighbouring nodes mostly have one and the same cell, and are painted as one run. */
function paintRow(brush: Brush, scene: Scene, row: number, { headers, edges }: Columns): void {
  const { first } = scene.columns;
  const [y, height] = [yOf(scene, row), scene.geometry.rowHeight];
  const isPlain = (cell: MatrixCell, position: number): boolean =>
    headers[position]?.node !== undefined && (cell.pods ?? cell.was ?? cell.admitted) === undefined;
  for (let from = 0, end = 1; from < headers.length; from = end++) {
    const [cell, header] = [cellAt(scene, row, first + from), headers[from]];
    const canRun = (position: number): boolean => !cell || isPlain(cell, position);
    while (canRun(from) && end < headers.length && canRun(end) && cellAt(scene, row, first + end) === cell)
      end++;
    const x = edges[from] ?? 0;
    const width = (edges[end] ?? 0) - x;
    if (!cell || !header) brush.fill('surface-sunken', x, y + 1, width, height - 2);
    else if (!canRun(from)) paintTile(brush, cell, header.nodes, [x, y, width, height]);
    else {
      const { fill, ink, mark } = tileOf(cell, 1);
      if (fill) brush.fill(fill, x + 1, y + 1, width - 2, height - 2);
      if (mark) brush.icon(mark, ink, x + NODE_WIDTH / 2, y + height / 2, end - from);
    }
  }
}

export function paintCells(brush: Brush, scene: Scene, highlights: Highlights): void {
  const { rows, columns, geometry } = scene;
  const indexes = indexesOf(columns);
  const edges = [...indexes, columns.end].map((column) => xOf(scene, column));
  const headers = indexes.map((column) => columnAt(scene, column));
  const [left = 0, right = 0, bottom] = [edges[0], edges.at(-1), yOf(scene, rows.end)];
  for (const [row, colour] of highlights.rows)
    brush.fill(colour, left, yOf(scene, row), right - left, geometry.rowHeight);
  for (const [column, colour] of highlights.columns)
    brush.fill(colour, xOf(scene, column), 0, geometry.widthOf(column), bottom);
  for (const row of indexesOf(rows)) paintRow(brush, scene, row, { headers, edges });
  for (const [position, header] of headers.entries()) {
    if (header?.node === undefined) continue;
    const isLast = header.group !== headers[position + 1]?.group;
    brush.fill(
      isLast ? 'border-strong' : 'surface',
      (edges[position + 1] ?? 0) - 1,
      0,
      isLast ? 1 : 2,
      bottom,
    );
  }
}

/** The background of hovered and selected lines, by index. */
export type Highlights = Record<'rows' | 'columns', ReadonlyMap<number, string>>;
