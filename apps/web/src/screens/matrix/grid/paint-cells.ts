import type { MatrixCell } from '@taintmap/api';
import { formatSeconds } from '@taintmap/core';
import { cellText, lookOfCell } from '../looks.ts';
import type { Brush } from './brush.ts';
import { briefCount } from './fit-text.ts';
import { HEADER_HEIGHT, NODE_WIDTH, ROW_HEIGHT, xOf, yOf, type Scene } from './geometry.ts';
import { cellAt, columnAt } from './loaded.ts';

const MIDDLE = ROW_HEIGHT / 2;

function backgroundOf(cell: MatrixCell | undefined): string {
  if (!cell) return 'surface-sunken';
  const { tone } = lookOfCell(cell);
  return tone === 'neutral' ? 'surface' : `${tone}-soft`;
}

/** Returns its width. Pods that run against a taint stand out in shape as well as in colour. */
function paintCount(brush: Brush, { pods = 0, misplaced }: MatrixCell, right: number, y: number): number {
  const text = briefCount(pods) + (misplaced ? '!' : '');
  const width = Math.round(text.length * brush.characterWidth('strong')) + 10;
  brush.fill(misplaced ? 'danger-solid' : 'text-muted', right - width, y + 5, width, 15, misplaced ? 2 : 7.5);
  const colour = misplaced ? 'on-solid' : 'surface';
  brush.text(text, right - width / 2, y + MIDDLE - 0.5, { font: 'strong', colour, align: 'center' });
  return width;
}

function paintGroupCell(brush: Brush, cell: MatrixCell, nodes: number, box: readonly [number, number, number]): void {
  const [x, y, width] = box;
  const { icon, tone } = lookOfCell(cell);
  const taken = cell.pods ? paintCount(brush, cell, x + width - 5, y) + 3 : 0;
  brush.icon(icon, tone, x + 13, y + MIDDLE);
  brush.text(cellText(cell, nodes), x + 23, y + MIDDLE, { font: 'note', colour: tone }, width - 28 - taken);
}

function paintNodeCell(brush: Brush, cell: MatrixCell, x: number, y: number): void {
  const { icon, tone } = lookOfCell(cell);
  const centre = x + NODE_WIDTH / 2;
  const { pods, misplaced, seconds } = cell;
  if (pods) brush.fill(misplaced ? 'danger-solid' : 'text-muted', x + 2, y + 4, NODE_WIDTH - 5, 17, misplaced ? 2 : 8.5);
  const colour = pods ? (misplaced ? 'on-solid' : 'surface') : tone;
  const style = { font: 'small', colour, align: 'center' } as const;
  if (seconds !== undefined && icon === 'clock') {
    brush.text(formatSeconds(seconds), centre - 0.5, y + MIDDLE - 0.5, style, NODE_WIDTH - 6);
  } else if (pods && (pods > 1 || misplaced)) {
    brush.icon(icon, colour, centre - 5, y + MIDDLE);
    brush.text(misplaced ? '!' : String(pods), centre + 6, y + MIDDLE - 0.5, { ...style, font: 'strong' }, 11);
  } else {
    brush.icon(icon, colour, centre, y + MIDDLE);
  }
}

/** Neighbours mostly share a colour, and are filled as one. */
function paintBackgrounds(brush: Brush, cells: readonly (MatrixCell | undefined)[], edges: readonly number[], y: number): void {
  let from = 0;
  for (let next = 1; next <= cells.length; next++) {
    if (next < cells.length && cells[next] === cells[from]) continue;
    const x = edges[from] ?? 0;
    brush.fill(backgroundOf(cells[from]), x, y, (edges[next] ?? x) - x, ROW_HEIGHT);
    from = next;
  }
}

export function paintCells(brush: Brush, scene: Scene): void {
  const { rows, columns } = scene;
  const indexes = Array.from({ length: columns.end - columns.first }, (_, offset) => columns.first + offset);
  const edges = [...indexes, columns.end].map((column) => xOf(scene, column));
  const headers = indexes.map((column) => columnAt(scene, column));
  const [left = 0, right = 0] = [edges[0], edges.at(-1)];
  for (let row = rows.first; row < rows.end; row++) {
    const y = yOf(scene, row);
    const cells = indexes.map((column) => cellAt(scene, row, column));
    paintBackgrounds(brush, cells, edges, y);
    for (const [position, cell] of cells.entries()) {
      const header = headers[position];
      if (!cell || !header) continue;
      const x = edges[position] ?? 0;
      const width = (edges[position + 1] ?? 0) - x;
      if (header.node === undefined) paintGroupCell(brush, cell, header.nodes, [x, y, width]);
      else paintNodeCell(brush, cell, x, y);
      if (cell.was) brush.outline('accent', [x + 1, y + 1, width - 3, ROW_HEIGHT - 3], 'dashed');
    }
    brush.fill('border', left, y + ROW_HEIGHT - 1, right - left, 1);
  }
  const bottom = yOf(scene, rows.end);
  for (const [position, header] of headers.entries()) {
    const colour = header?.group === headers[position + 1]?.group ? 'border' : 'border-strong';
    brush.fill(colour, (edges[position + 1] ?? 0) - 1, HEADER_HEIGHT, 1, bottom - HEADER_HEIGHT);
  }
}
