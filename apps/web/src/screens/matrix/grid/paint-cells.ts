import type { MatrixCell, MatrixColumn } from '@taintmap/api';
import { formatSeconds } from '@taintmap/core';
import { cellText, lookOfCell } from '../looks.ts';
import type { Brush } from './brush.ts';
import { briefCount } from './fit-text.ts';
import { HEADER_HEIGHT, indexesOf, NODE_WIDTH, ROW_HEIGHT, xOf, yOf, type Scene } from './geometry.ts';
import { cellAt, columnAt } from './loaded.ts';

interface Columns {
  readonly headers: readonly (MatrixColumn | undefined)[];
  /** Where each starts, and where the last ends. */
  readonly edges: readonly number[];
}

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

function paintGroupCell(
  brush: Brush,
  cell: MatrixCell,
  nodes: number,
  box: readonly [number, number, number],
): void {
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
  if (pods)
    brush.fill(
      misplaced ? 'danger-solid' : 'text-muted',
      x + 2,
      y + 4,
      NODE_WIDTH - 5,
      17,
      misplaced ? 2 : 8.5,
    );
  const colour = pods ? (misplaced ? 'on-solid' : 'surface') : tone;
  const style = { font: 'small', colour, align: 'center' } as const;
  if (seconds !== undefined && icon === 'clock') {
    brush.text(formatSeconds(seconds), centre - 0.5, y + MIDDLE - 0.5, style, NODE_WIDTH - 6);
  } else if (pods && (pods > 1 || misplaced)) {
    brush.icon(icon, colour, centre - 5, y + MIDDLE);
    brush.text(
      misplaced ? '!' : String(pods),
      centre + 6,
      y + MIDDLE - 0.5,
      { ...style, font: 'strong' },
      11,
    );
  } else {
    brush.icon(icon, colour, centre, y + MIDDLE);
  }
}

function isBareIcon({ pods, seconds, was }: MatrixCell): boolean {
  return (pods ?? seconds ?? was) === undefined;
}

/** Neighbouring nodes mostly have one and the same cell, and are painted as one run. */
function paintRow(brush: Brush, scene: Scene, row: number, { headers, edges }: Columns): void {
  const { first } = scene.columns;
  const y = yOf(scene, row);
  for (let from = 0, end = 1; from < headers.length; from = end++) {
    const [cell, header] = [cellAt(scene, row, first + from), headers[from]];
    const canRun = !cell || (header?.node !== undefined && isBareIcon(cell));
    const continues = (): boolean =>
      cellAt(scene, row, first + end) === cell && (!cell || headers[end]?.node !== undefined);
    while (canRun && end < headers.length && continues()) end++;
    const x = edges[from] ?? 0;
    const width = (edges[end] ?? 0) - x;
    brush.fill(backgroundOf(cell), x, y, width, ROW_HEIGHT);
    if (!cell || !header) continue;
    const { icon, tone } = lookOfCell(cell);
    if (canRun) brush.icon(icon, tone, x + NODE_WIDTH / 2, y + MIDDLE, end - from);
    else if (header.node === undefined) paintGroupCell(brush, cell, header.nodes, [x, y, width]);
    else paintNodeCell(brush, cell, x, y);
    if (cell.was) brush.outline('accent', [x + 1, y + 1, width - 3, ROW_HEIGHT - 3], 'dashed');
  }
}

export function paintCells(brush: Brush, scene: Scene): void {
  const { rows, columns } = scene;
  const indexes = indexesOf(columns);
  const edges = [...indexes, columns.end].map((column) => xOf(scene, column));
  const headers = indexes.map((column) => columnAt(scene, column));
  const [left = 0, right = 0] = [edges[0], edges.at(-1)];
  for (const row of indexesOf(rows)) paintRow(brush, scene, row, { headers, edges });
  for (const row of indexesOf(rows)) brush.fill('border', left, yOf(scene, row + 1) - 1, right - left, 1);
  const bottom = yOf(scene, rows.end);
  for (const [position, header] of headers.entries()) {
    const colour = header?.group === headers[position + 1]?.group ? 'border' : 'border-strong';
    brush.fill(colour, (edges[position + 1] ?? 0) - 1, HEADER_HEIGHT, 1, bottom - HEADER_HEIGHT);
  }
}
