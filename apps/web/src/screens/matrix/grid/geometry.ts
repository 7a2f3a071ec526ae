import type { MatrixWindow } from '@taintmap/core/schemas';

/** The strip at the top of the column headers, which names a group. */
export const BAND_HEIGHT = 26;
/** The strip at their bottom, which counts the nodes in a transient state. */
export const FOOT_HEIGHT = 20;
export const NODE_WIDTH = 24;
export const POD_HEIGHT = 22;
/** The least sizes of a line, for when there are many pools. */
export const LEAST = { width: 20, height: 16 } as const;
/** A column at least this wide has level text in its header, and words in its cells. */
export const WIDE = 76;
/** A narrower one at least this wide still has a level name, on a few lines. */
export const LEVEL = 48;
/** The end of a group's strip, which holds its edit button. */
export const EDIT_WIDTH = 24;

/** The index of the headers, on either axis. */
export const HEADER = -1;

export interface Point {
  readonly row: number;
  readonly column: number;
}

/** From `first` up to, and not including, `end`. */
export interface Span {
  readonly first: number;
  readonly end: number;
}

export function indexesOf({ first, end }: Span): number[] {
  return Array.from({ length: end - first }, (_, offset) => first + offset);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** The corner above the rows' headers. It follows the browser's window, so that opening the panel moves nothing. */
export function cornerOf(hasUprightNames: boolean): { readonly width: number; readonly height: number } {
  const width = clamp(Math.round(innerWidth * 0.27), 150, 440);
  if (innerHeight < 560) return { width, height: hasUprightNames ? 108 : 80 };
  return { width, height: hasUprightNames ? 124 : 112 };
}

/** Where each row and column lies, measured from the first cell. */
export class Geometry {
  readonly rowCount: number;
  readonly columnCount: number;
  readonly rowHeaderWidth: number;
  readonly headerHeight: number;
  readonly rowHeight: number;
  readonly isExpanded: boolean;
  readonly #groupWidth: number;
  readonly #nodeColumns: MatrixWindow['nodeColumns'];

  /** Columns shrink until every group is on screen, and with narrow columns the rows are dense too. */
  constructor(data: MatrixWindow | undefined, isExpanded: boolean) {
    this.rowCount = data?.rows.total ?? 0;
    this.columnCount = data?.columns.total ?? 0;
    this.isExpanded = isExpanded;
    this.#nodeColumns = data?.nodeColumns ?? [];
    const share = Math.floor((innerWidth - cornerOf(false).width - 12) / (data?.counts.groups || 1));
    const isDense = share < WIDE;
    const corner = cornerOf(isExpanded || share < LEVEL);
    [this.rowHeaderWidth, this.headerHeight] = [corner.width, corner.height];
    this.#groupWidth = clamp(share, LEAST.width, 220);
    this.rowHeight = isExpanded || !isDense ? POD_HEIGHT : share < 2 * LEAST.width ? LEAST.height : 20;
  }

  leftOf(column: number): number {
    let nodes = 0;
    for (const { start, count } of this.#nodeColumns) nodes += clamp(column - start, 0, count);
    return nodes * NODE_WIDTH + (column - nodes) * this.#groupWidth;
  }

  widthOf(column: number): number {
    return this.leftOf(column + 1) - this.leftOf(column);
  }

  /** `columnCount`, past the last. */
  columnAt(x: number): number {
    let [low, high] = [0, this.columnCount];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.leftOf(middle + 1) > x) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}

/** Everything that decides what is on screen. */
export interface Scene {
  readonly data: MatrixWindow | undefined;
  readonly geometry: Geometry;
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly rows: Span;
  readonly columns: Span;
  /** The keyboard's place. */
  readonly cursor: Point;
}

export function sceneOf(frame: Omit<Scene, 'rows' | 'columns'>): Scene {
  const { geometry, left, top, width, height } = frame;
  const { rowCount, columnCount, rowHeaderWidth, headerHeight, rowHeight } = geometry;
  const rowEnd = clamp(Math.ceil((top + height - headerHeight) / rowHeight), 0, rowCount);
  const columnEnd = Math.min(geometry.columnAt(left + width - rowHeaderWidth - 1) + 1, columnCount);
  return {
    ...frame,
    rows: { first: clamp(Math.floor(top / rowHeight), 0, rowEnd), end: rowEnd },
    columns: { first: Math.min(geometry.columnAt(left), columnEnd), end: columnEnd },
  };
}

export function xOf({ geometry, left }: Scene, column: number): number {
  return column === HEADER ? 0 : geometry.rowHeaderWidth + geometry.leftOf(column) - left;
}

export function yOf({ geometry, top }: Scene, row: number): number {
  return row === HEADER ? 0 : geometry.headerHeight + row * geometry.rowHeight - top;
}

export function boxOf(scene: Scene, { row, column }: Point): readonly [number, number, number, number] {
  const { geometry } = scene;
  const width = column === HEADER ? geometry.rowHeaderWidth : geometry.widthOf(column);
  return [
    xOf(scene, column),
    yOf(scene, row),
    width,
    row === HEADER ? geometry.headerHeight : geometry.rowHeight,
  ];
}

/** What lies at a position in the grid's own box. */
export function pointAt({ geometry, left, top }: Scene, x: number, y: number): Point | undefined {
  const row =
    y < geometry.headerHeight ? HEADER : Math.floor((y - geometry.headerHeight + top) / geometry.rowHeight);
  const column = x < geometry.rowHeaderWidth ? HEADER : geometry.columnAt(x - geometry.rowHeaderWidth + left);
  return row < geometry.rowCount && column < geometry.columnCount ? { row, column } : undefined;
}
