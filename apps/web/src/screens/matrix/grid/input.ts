import { transientId } from '@taintmap/core/matrix';
import type { KeyboardEvent, MouseEvent } from 'react';
import type { Camera } from '../camera.ts';
import type { Level, Selection } from '../params.ts';
import {
  BAND_HEIGHT,
  EDIT_WIDTH,
  FOOT_HEIGHT,
  HEADER,
  indexesOf,
  pointAt,
  WIDE,
  xOf,
  type Point,
  type Scene,
} from './geometry.ts';
import { columnAt, rowAt } from './loaded.ts';

export type Intent =
  | { readonly type: 'select'; readonly selection: Selection; readonly isFollowing?: boolean }
  /** Adds columns to the selection. One that is selected already is taken out. */
  | { readonly type: 'add-columns'; readonly ids: readonly string[] }
  | { readonly type: 'zoom'; readonly level: Level; readonly camera: Camera }
  /** From a workload and a pool to their first pod and node. */
  | { readonly type: 'zoom-into'; readonly selection: Selection }
  /** From a point of the map to its labelled cell. */
  | { readonly type: 'visit'; readonly at: Point }
  | { readonly type: 'toggle'; readonly axis: 'rows' | 'cols'; readonly id: string }
  | { readonly type: 'edit'; readonly column: string };

export function selectionAt(scene: Scene, { row, column }: Point): Selection {
  return { row: rowAt(scene, row)?.id, column: columnAt(scene, column)?.id };
}

export function positionOf({ currentTarget, clientX, clientY }: MouseEvent): readonly [x: number, y: number] {
  const { left, top } = currentTarget.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** In a group's header, the arrow or the count opens it, and the foot opens its nodes in a transient state. */
function intentInHeader(scene: Scene, index: number, x: number, y: number): Intent | undefined {
  const column = columnAt(scene, index);
  if (column?.isOpen === undefined || column.nodes === 0) return undefined;
  const [left, right, foot] = [
    xOf(scene, index),
    xOf(scene, index + 1),
    scene.geometry.headerHeight - FOOT_HEIGHT,
  ];
  const isWide = right - left >= WIDE;
  if (y >= foot && column.states.length > 0)
    return { type: 'toggle', axis: 'cols', id: column.isOpen ? column.group : transientId(column.group) };
  if (isWide ? y < BAND_HEIGHT && x < left + EDIT_WIDTH : y >= foot - 12)
    return { type: 'toggle', axis: 'cols', id: column.group };
  return isWide && y < BAND_HEIGHT && x > right - EDIT_WIDTH
    ? { type: 'edit', column: column.id }
    : undefined;
}

/** The columns from the cursor's to this one. An open group is left out, as it stands for more than its neighbours. */
function columnsUpTo(scene: Scene, index: number): string[] {
  const from = scene.cursor.column === HEADER ? index : scene.cursor.column;
  return indexesOf({ first: Math.min(from, index), end: Math.max(from, index) + 1 }).flatMap((each) => {
    const column = columnAt(scene, each);
    return column && (!column.isOpen || each === index) ? column.id : [];
  });
}

/** A workload's name opens it. With Ctrl, ⌘ or Shift, a header joins the selection. Anything else is selected. */
export function intentOfClick(scene: Scene, event: MouseEvent): Intent | undefined {
  const [x, y] = positionOf(event);
  const point = pointAt(scene, x, y);
  if (!point) return undefined;
  const [row, column] = [rowAt(scene, point.row), columnAt(scene, point.column)];
  if (point.column === HEADER && row?.isOpen !== undefined)
    return { type: 'toggle', axis: 'rows', id: row.workload };
  const select = { type: 'select', selection: selectionAt(scene, point) } as const;
  if (point.row !== HEADER || !column) return select;
  if (event.ctrlKey || event.metaKey) return { type: 'add-columns', ids: [column.id] };
  if (event.shiftKey) return { type: 'add-columns', ids: columnsUpTo(scene, point.column) };
  return intentInHeader(scene, point.column, x, y) ?? select;
}

export function intentOfKey(
  scene: Scene,
  { key, shiftKey, ctrlKey, metaKey }: KeyboardEvent,
): Intent | undefined {
  const { cursor } = scene;
  const [row, column] = [rowAt(scene, cursor.row), columnAt(scene, cursor.column)];
  if (ctrlKey || metaKey) return undefined;
  if (key === 'Enter') return { type: 'select', selection: selectionAt(scene, cursor) };
  if (key === 'e') return column?.nodes ? { type: 'edit', column: column.id } : undefined;
  if (key === 'm') return column && { type: 'add-columns', ids: [column.id] };
  if (key === 't' && column) return { type: 'toggle', axis: 'cols', id: transientId(column.group) };
  if (key !== ' ') return undefined;
  if (shiftKey || cursor.row === HEADER) return column && { type: 'toggle', axis: 'cols', id: column.group };
  return row && (row.isOpen !== undefined || row.isNested)
    ? { type: 'toggle', axis: 'rows', id: row.workload }
    : undefined;
}

/** The keys of the ARIA grid pattern. The point may lie outside the matrix. */
export function targetOfKey(
  { cursor, rows, columns, geometry }: Scene,
  event: KeyboardEvent,
): Point | undefined {
  const { row, column } = cursor;
  const isFar = event.ctrlKey || event.metaKey;
  const [lastRow, lastColumn] = [geometry.rowCount - 1, geometry.columnCount - 1];
  const page = (direction: number): Point =>
    event.shiftKey
      ? { row, column: Math.max(0, column + direction * Math.max(1, columns.end - columns.first - 2)) }
      : { row: Math.max(0, row + direction * Math.max(1, rows.end - rows.first - 2)), column };
  switch (event.key) {
    case 'ArrowUp':
      return { row: isFar ? HEADER : row - 1, column };
    case 'ArrowDown':
      return { row: isFar ? lastRow : row + 1, column };
    case 'ArrowLeft':
      return { row, column: isFar ? HEADER : column - 1 };
    case 'ArrowRight':
      return { row, column: isFar ? lastColumn : column + 1 };
    case 'PageUp':
      return page(-1);
    case 'PageDown':
      return page(1);
    case 'Home':
      return { row: isFar ? 0 : row, column: 0 };
    case 'End':
      return { row: isFar ? lastRow : row, column: lastColumn };
    default:
      return undefined;
  }
}
