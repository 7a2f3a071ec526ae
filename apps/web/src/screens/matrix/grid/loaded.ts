import type { MatrixCell, MatrixColumn, MatrixRow, MatrixWindow } from '@taintmap/core/schemas';
import {
  clamp,
  HEADER,
  LEAST,
  NODE_WIDTH,
  POD_HEIGHT,
  type Point,
  type Scene,
  type Span,
} from './geometry.ts';

type Stretch = MatrixWindow['rows'] | MatrixWindow['columns'];

interface WantedRange {
  readonly start: number;
  readonly count: number;
  readonly anchors: readonly { readonly id: string; readonly index: number }[];
}

/** How many lines beyond the screen are loaded. All the rules cost far more for each. */
const MARGINS = { taints: { rows: 40, columns: 16 }, allRules: { rows: 8, columns: 2 } } as const;
const MOST_LINES = 400;
const MOST_ANCHORS = 6;

export function rowAt({ data }: Scene, row: number): MatrixRow | undefined {
  return row < 0 ? undefined : data?.rows.items[row - data.rows.start];
}

export function columnAt({ data }: Scene, column: number): MatrixColumn | undefined {
  return column < 0 ? undefined : data?.columns.items[column - data.columns.start];
}

export function cellAt({ data }: Scene, row: number, column: number): MatrixCell | undefined {
  return data?.distinctCells[data.cells[row - data.rows.start]?.[column - data.columns.start] ?? -1];
}

export function indexOf(stretch: Stretch | undefined, id: string | undefined): number | undefined {
  const position = id === undefined ? -1 : (stretch?.items.findIndex((line) => line.id === id) ?? -1);
  return stretch && position >= 0 ? stretch.start + position : undefined;
}

export function isOnScreen(scene: Scene, { row, column }: Point): boolean {
  const isWithin = (index: number, { first, end }: Span): boolean => index >= first && index < end;
  return (
    (row === HEADER || (isWithin(row, scene.rows) && rowAt(scene, row) !== undefined)) &&
    (column === HEADER || (isWithin(column, scene.columns) && columnAt(scene, column) !== undefined))
  );
}

function covers({ start, items, total }: Stretch, { first, end }: Span, margin: number): boolean {
  return start <= Math.max(0, first - margin) && start + items.length >= Math.min(total, end + margin);
}

export function isShowable({ data, rows, columns }: Scene): boolean {
  return data !== undefined && covers(data.rows, rows, 0) && covers(data.columns, columns, 0);
}

/** More is asked for once half of the margin is used up. */
export function needsMore({ data, rows, columns }: Scene, allRules: boolean): boolean {
  const margins = MARGINS[allRules ? 'allRules' : 'taints'];
  return (
    !data || !covers(data.rows, rows, margins.rows / 2) || !covers(data.columns, columns, margins.columns / 2)
  );
}

/** Lines spread over the screen, so that one is likely to outlive a change. At the very start nothing is held. */
function anchorsOf(
  stretch: Stretch | undefined,
  { first, end }: Span,
  offset: number,
): WantedRange['anchors'] {
  const anchors = [];
  const step = Math.max(1, Math.ceil((end - first) / MOST_ANCHORS));
  for (let index = first; stretch && offset > 0 && index < end; index += step) {
    const id = stretch.items[index - stretch.start]?.id;
    if (id !== undefined) anchors.push({ id, index });
  }
  return anchors;
}

export function wantedWindow(scene: Scene, allRules: boolean): Record<'rows' | 'columns', WantedRange> {
  const margins = MARGINS[allRules ? 'allRules' : 'taints'];
  // The answer may hold more lines, or smaller ones, than are on screen now.
  const least = scene.geometry.isExpanded ? { width: NODE_WIDTH, height: POD_HEIGHT } : LEAST;
  const fits = {
    rows: Math.ceil(scene.height / least.height),
    columns: Math.ceil(scene.width / least.width),
  };
  const along = (axis: 'rows' | 'columns', offset: number): WantedRange => ({
    start: Math.max(0, scene[axis].first - margins[axis]),
    count: clamp(fits[axis] + 2 * margins[axis], 1, MOST_LINES),
    anchors: anchorsOf(scene.data?.[axis], scene[axis], offset),
  });
  return { rows: along('rows', scene.top), columns: along('columns', scene.left) };
}

/** How far the lines on screen have moved in a newer window. Undefined when it holds none of them. */
export function shiftBetween(
  former: Stretch | undefined,
  next: Stretch,
  { first, end }: Span,
): number | undefined {
  for (let index = first; former && index < end; index++) {
    const found = indexOf(next, former.items[index - former.start]?.id);
    if (found !== undefined) return found - index;
  }
  return undefined;
}
