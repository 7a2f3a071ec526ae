import { despiteOf } from '@taintmap/core/matrix';
import type { MatrixCell } from '@taintmap/core/schemas';
import { tileOf } from '../looks.ts';
import type { Brush } from './brush.ts';
import { briefCount } from './fit-text.ts';
import { WIDE } from './geometry.ts';

type Box = readonly [x: number, y: number, width: number, height: number];

export const SAMPLE = { width: 24, height: 18 } as const;

/** A count on a colour of its own, at the end of a wide tile. Returns its left edge. */
function paintFlag(
  brush: Brush,
  text: string,
  colours: readonly [string, string],
  [, y, , height]: Box,
  right: number,
): number {
  const width = Math.round(text.length * brush.characterWidth('strong')) + 10;
  brush.fill(colours[0], right - width, y, width, height, 3);
  brush.text(text, right - width / 2, y + height / 2, {
    font: 'strong',
    colour: colours[1],
    align: 'center',
  });
  return right - width;
}

function paintWide(brush: Brush, cell: MatrixCell, nodes: number, box: Box): void {
  const [x, y, width, height] = box;
  const { fill, ink, mark, note } = tileOf(cell, nodes);
  const [{ pods, transient }, despite, middle] = [cell, despiteOf(cell), y + height / 2];
  if (fill) brush.fill(fill, x, y, width, height, 3);
  if (!fill && !note) return mark && brush.icon(mark, ink, x + width / 2, middle);
  let right = x + width;
  if (despite > 0 && despite !== pods)
    right = paintFlag(brush, `${briefCount(despite)}!`, ['danger-solid', 'on-solid'], box, right);
  if (transient && cell.misplaced !== pods) brush.fill('cell-held', x, y, 4, height, 2);
  const count = pods && briefCount(pods) + (despite === pods ? '!' : '');
  if (count) brush.text(count, x + 9, middle, { font: 'title', colour: ink });
  else if (mark) brush.icon(mark, ink, x + 13, middle);
  const words = despite > 0 && despite === pods ? 'despite a taint' : note;
  const room = right - x - 20 - (count ? count.length * brush.characterWidth('title') : 8);
  if (words && room > words.length * 4) {
    const colour = pods ? ink : 'text-muted';
    brush.text(words, right - 8, middle, { font: 'small', colour, align: 'right' }, room);
  }
}

function paintNarrow(brush: Brush, cell: MatrixCell, nodes: number, [x, y, width, height]: Box): void {
  const despite = despiteOf(cell);
  // There is room for one count, and a pod that runs despite a taint must not be lost among the others.
  const { fill, ink, mark } = tileOf(despite > 0 ? { ...cell, pods: despite } : cell, nodes);
  if (fill) brush.fill(fill, x, y, width, height, 2);
  if (cell.transient && cell.misplaced !== cell.pods) brush.fill('cell-held', x, y, 3, height);
  const count = despite > 0 ? `${briefCount(despite)}!` : cell.pods && briefCount(cell.pods);
  const [centre, middle] = [x + width / 2, y + height / 2];
  const font = count && count.length * 8 > width ? 'tiny' : 'count';
  if (count) brush.text(count, centre, middle, { font, colour: ink, align: 'center' }, width - 3);
  else if (mark) brush.icon(mark, ink, centre, middle);
}

/** One cell, inside its box. A cut corner says that its nodes or workloads differ. */
export function paintTile(brush: Brush, cell: MatrixCell, nodes: number, [left, top, wide, high]: Box): void {
  const isWide = wide >= WIDE;
  const gap = isWide ? 2 : 1;
  const box = [left + gap, top + 1, wide - 2 * gap, high - 2] as const;
  const [x, y, width] = box;
  (isWide ? paintWide : paintNarrow)(brush, cell, nodes, box);
  if (cell.admitted !== undefined) {
    const { fill } = tileOf(cell, nodes);
    const size = isWide && fill ? 6 : 4;
    if (fill) brush.corner('surface', x + width, y, size + 1);
    brush.corner(fill ? 'cell-notch' : 'cell-out', x + width, y, size - Number(isWide));
  }
  if (cell.was) brush.outline('accent', box, 'dashed');
}

export function paintSample(brush: Brush, sample: MatrixCell | string, x: number, y: number): void {
  brush.fill('surface', x, y, SAMPLE.width, SAMPLE.height);
  if (typeof sample === 'string') brush.fill(sample, x + 8, y + 3, SAMPLE.width - 10, SAMPLE.height - 6, 2);
  else paintTile(brush, sample, 2, [x, y, SAMPLE.width, SAMPLE.height]);
}
