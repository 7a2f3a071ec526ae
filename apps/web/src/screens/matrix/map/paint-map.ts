import type { MatrixPicture } from '@taintmap/core/schemas';
import type { Brush } from '../grid/brush.ts';
import type { Point } from '../grid/geometry.ts';
import { paintCorner } from '../grid/paint-corner.ts';
import { pixelOf, type Frame, type Scale } from './frame.ts';
import { extentOf, paintCells, paintMisplaced } from './paint-picture.ts';

export interface MapScene {
  readonly width: number;
  readonly height: number;
  readonly frame: Frame;
  readonly whole: MatrixPicture;
  /** A finer picture of the lines in the frame, or of those that were in it a moment ago. */
  readonly part: MatrixPicture | undefined;
  readonly selected: Partial<Point> | undefined;
}

/** The room that a label needs across its line. */
const LABEL = 12;
/** Beside the rows, for the Pending pods. */
const GUTTER = 10;

interface ShownBand {
  readonly title: string | undefined;
  readonly middle: number;
  readonly end: number;
  readonly size: number;
}

/** Each band's part on screen. A thin one keeps its title only where no thicker neighbour needs the room. */
function shownBands({ bands }: MatrixPicture['rows'], scale: Scale): ShownBand[] {
  const taken: number[] = [];
  return bands
    .map(({ title, start, count }) => {
      const from = Math.max(scale.offset, pixelOf(scale, start));
      const end = Math.min(scale.offset + scale.size, pixelOf(scale, start + count));
      return { title, end, size: end - from, middle: Math.max((from + end) / 2, scale.offset + LABEL / 2) };
    })
    .filter(({ size }) => size > 2)
    .toSorted((a, b) => Math.round(b.size - a.size))
    .map(({ title, middle, end, size }) => {
      const isFree = taken.every((other) => Math.abs(other - middle) >= LABEL - 1);
      if (isFree) taken.push(middle);
      return { title: isFree ? title : undefined, middle, size, end: Math.round(end) };
    });
}

function paintPending(brush: Brush, { rows, pending }: MatrixPicture, scale: Scale, x: number): void {
  const lines = rows.count / rows.classes.length;
  for (const strip of pending) {
    const [y, height] = extentOf(scale, rows.start + strip * lines, lines, 2);
    brush.fill('cell-held', x, y, GUTTER - 4, height);
  }
}

export function paintMap(brush: Brush, { width, height, frame, whole, part, selected }: MapScene): void {
  const { rows, columns } = frame;
  const [left, top, picture] = [columns.offset, rows.offset, part ?? whole];
  const [down, across] = [shownBands(picture.rows, rows), shownBands(picture.columns, columns)];
  const label = { font: 'note', colour: 'text' } as const;
  brush.within(0, 0, width, height, () => {
    brush.fill('surface', 0, 0, width, height);
    paintCorner(brush, whole.counts, { width: left, height: top, isExpanded: true });
    for (const { title, middle, end, size } of across) {
      brush.fill('border', end - 1, top - 8, 1, 8);
      if (!title) continue;
      if (brush.widthOf(title, 'strong') + 4 < size)
        brush.text(title, middle, top - 14, { ...label, font: 'strong', align: 'center' });
      else
        brush.upright(brush.fitted(title, 'strong', top - 14), middle, top - 8, { ...label, font: 'strong' });
    }
  });
  brush.within(0, top, left, height - top, () => {
    for (const { title, middle, end } of down) {
      brush.fill('border', left - 2 * GUTTER, end - 1, 2 * GUTTER, 1);
      const right = left - GUTTER - 6;
      if (title)
        brush.text(brush.fitted(title, 'note', right - 8), right, middle, { ...label, align: 'right' });
    }
    paintPending(brush, picture, rows, left - GUTTER);
  });
  brush.within(left, top, columns.size, rows.size, () => {
    paintCells(brush, whole, frame);
    if (part) paintCells(brush, part, frame);
    for (const { end } of down) brush.fill('cell-line', left, end - 1, columns.size, 1);
    for (const { end } of across) brush.fill('cell-line', end - 1, top, 1, rows.size);
    if (!selected) return;
    const extent = (scale: Scale, line: number | undefined): readonly [number, number] =>
      line === undefined ? [scale.offset, scale.size] : extentOf(scale, line, 1, 9);
    const [[x, wide], [y, high]] = [extent(columns, selected.column), extent(rows, selected.row)];
    brush.outline('accent', [x, y, wide, high], 'thick');
  });
  brush.within(0, 0, width, height, () => {
    brush.fill('border-strong', 0, top - 1, width, 1);
    brush.fill('border-strong', left - 1, 0, 1, height);
  });
  // The ring of a mark at the edge reaches outside the cells.
  brush.within(left - 4, top - 4, width, height, () => paintMisplaced(brush, picture, frame));
}
