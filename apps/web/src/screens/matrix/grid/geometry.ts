import type { MatrixWindow } from '@taintmap/api';

export const ROW_HEIGHT = 26;
export const HEADER_HEIGHT = 132;
/** The strip at the top of the column headers, which names a group. */
export const BAND_HEIGHT = 28;
export const NODE_WIDTH = 32;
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

/** Where each row and column lies, measured from the first cell. */
export class Geometry {
  readonly rowCount: number;
  readonly columnCount: number;
  readonly rowHeaderWidth: number;
  readonly #groupWidth: number;
  readonly #nodeColumns: MatrixWindow['nodeColumns'];

  /** Widths follow the browser's window and not the grid, so that opening the panel moves nothing. */
  constructor(data: MatrixWindow | undefined, windowWidth: number) {
    this.rowCount = data?.rows.total ?? 0;
    this.columnCount = data?.columns.total ?? 0;
    this.rowHeaderWidth = clamp(Math.round(windowWidth * 0.23), 280, 420);
    this.#nodeColumns = data?.nodeColumns ?? [];
    const share = Math.floor((windowWidth - this.rowHeaderWidth - 16) / (data?.counts.groups || 1));
    this.#groupWidth = clamp(share, 120, 240);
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
  const { rowCount, columnCount, rowHeaderWidth } = geometry;
  const rowEnd = clamp(Math.ceil((top + height - HEADER_HEIGHT) / ROW_HEIGHT), 0, rowCount);
  const columnEnd = Math.min(geometry.columnAt(left + width - rowHeaderWidth - 1) + 1, columnCount);
  return {
    ...frame,
    rows: { first: clamp(Math.floor(top / ROW_HEIGHT), 0, rowEnd), end: rowEnd },
    columns: { first: Math.min(geometry.columnAt(left), columnEnd), end: columnEnd },
  };
}

export function xOf({ geometry, left }: Scene, column: number): number {
  return column === HEADER ? 0 : geometry.rowHeaderWidth + geometry.leftOf(column) - left;
}

export function yOf({ top }: Scene, row: number): number {
  return row === HEADER ? 0 : HEADER_HEIGHT + row * ROW_HEIGHT - top;
}

export function boxOf(scene: Scene, { row, column }: Point): readonly [number, number, number, number] {
  const { geometry } = scene;
  const width = column === HEADER ? geometry.rowHeaderWidth : geometry.widthOf(column);
  return [xOf(scene, column), yOf(scene, row), width, row === HEADER ? HEADER_HEIGHT : ROW_HEIGHT];
}

/** What lies at a position in the grid's own box. */
export function pointAt({ geometry, left, top }: Scene, x: number, y: number): Point | undefined {
  const row = y < HEADER_HEIGHT ? HEADER : Math.floor((y - HEADER_HEIGHT + top) / ROW_HEIGHT);
  const column = x < geometry.rowHeaderWidth ? HEADER : geometry.columnAt(x - geometry.rowHeaderWidth + left);
  return row < geometry.rowCount && column < geometry.columnCount ? { row, column } : undefined;
}
