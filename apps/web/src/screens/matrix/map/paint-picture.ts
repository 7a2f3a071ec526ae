import { memoize, VERDICTS } from '@taintmap/core';
import type { MatrixPicture } from '@taintmap/core/schemas';
import { Brush } from '../grid/brush.ts';
import { VERDICT_LOOKS } from '../looks.ts';
import { pixelOf, type Frame, type Scale } from './frame.ts';

/** The least size of a misplaced pod, however far the view. */
const MARK = 7;

function fillOf(digit: string | undefined = '0'): string | undefined {
  const verdict = VERDICTS[Number(digit)];
  return verdict ? VERDICT_LOOKS[verdict].fill : 'accent-line';
}

function draw({ rows, columns, verdicts, running }: MatrixPicture): HTMLCanvasElement {
  const [width, height] = [columns.classes.length, rows.classes.length];
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d');
  if (!context) return canvas;
  const brush = new Brush(context, 1);
  brush.fill('surface', 0, 0, width, height);
  for (const [y, rowClass] of rows.classes.entries()) {
    const fills = columns.classes.map((columnClass) => fillOf(verdicts[rowClass]?.[columnClass]));
    for (let from = 0, end = 1; from < width; from = end++) {
      const fill = fills[from];
      while (end < width && fills[end] === fill) end++;
      if (fill) brush.fill(fill, from, y, end - from, 1);
    }
    for (const x of running[y] ?? []) brush.fill('cell-dot', x, y, 1, 1);
  }
  return canvas;
}

/** One pixel for each pair of strips. A brush is good for one theme, and so is this. */
const imageOf = memoize((_brush: Brush) => memoize(draw));

export function extentOf(scale: Scale, start: number, count: number, least = 0): readonly [number, number] {
  const [from, to] = [pixelOf(scale, start), pixelOf(scale, start + count)];
  const size = Math.max(to - from, least);
  // What was made larger is kept inside the frame.
  const first =
    size > to - from && from >= scale.offset && to <= scale.offset + scale.size + 0.5
      ? Math.max(scale.offset, Math.min((from + to - size) / 2, scale.offset + scale.size - size))
      : (from + to - size) / 2;
  return [first, size];
}

/** The verdicts and the running pods, stretched to wherever the frame puts their lines. */
export function paintCells(brush: Brush, picture: MatrixPicture, frame: Frame): void {
  const { rows, columns } = picture;
  if (rows.count === 0 || columns.count === 0) return;
  const [x, width] = extentOf(frame.columns, columns.start, columns.count);
  const [y, height] = extentOf(frame.rows, rows.start, rows.count);
  brush.context.imageSmoothingEnabled = false;
  brush.context.drawImage(imageOf(brush)(picture), x, y, width, height);
}

/** Those against a lasting taint come last, so that nothing covers them. */
export function paintMisplaced(brush: Brush, { misplaced }: MatrixPicture, frame: Frame, size = MARK): void {
  for (const isTransient of [true, false]) {
    const least = isTransient ? size / 2 : size;
    for (const { row, column } of misplaced.filter((mark) => mark.isTransient === isTransient)) {
      const [[x, width], [y, height]] = [
        extentOf(frame.columns, column, 1, least),
        extentOf(frame.rows, row, 1, least),
      ];
      brush.fill(isTransient ? 'cell-held' : 'danger-solid', x, y, width, height);
      // Shape as well as colour tells it from a pod that may be there.
      if (!isTransient && size === MARK)
        brush.outline('danger-solid', [x - 3, y - 3, width + 6, height + 6], 'thin');
    }
  }
}
