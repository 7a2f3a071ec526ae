import type { KeyboardEvent, MouseEvent } from 'react';
import type { Selection } from '../params.ts';
import { BAND_HEIGHT, EDIT_WIDTH, HEADER, pointAt, xOf, type Point, type Scene } from './geometry.ts';
import { columnAt, rowAt } from './loaded.ts';

export type Intent =
  | { readonly type: 'select'; readonly selection: Selection }
  | { readonly type: 'toggle'; readonly axis: 'rows' | 'cols'; readonly id: string }
  | { readonly type: 'edit'; readonly column: string };

export function selectionAt(scene: Scene, { row, column }: Point): Selection {
  return { row: rowAt(scene, row)?.id, column: columnAt(scene, column)?.id };
}

export function positionOf({ currentTarget, clientX, clientY }: MouseEvent): readonly [x: number, y: number] {
  const { left, top } = currentTarget.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** A workload's name and a group's top strip open it. Anything else is selected. */
export function intentOfClick(scene: Scene, x: number, y: number): Intent | undefined {
  const point = pointAt(scene, x, y);
  if (!point) return undefined;
  const [row, column] = [rowAt(scene, point.row), columnAt(scene, point.column)];
  if (point.column === HEADER && row?.isOpen !== undefined)
    return { type: 'toggle', axis: 'rows', id: row.workload };
  if (y < BAND_HEIGHT && column?.isOpen !== undefined) {
    const isOnButton = x > xOf(scene, point.column + 1) - EDIT_WIDTH;
    return isOnButton
      ? { type: 'edit', column: column.id }
      : { type: 'toggle', axis: 'cols', id: column.group };
  }
  return { type: 'select', selection: selectionAt(scene, point) };
}

export function intentOfKey(
  scene: Scene,
  { key, shiftKey, ctrlKey, metaKey }: KeyboardEvent,
): Intent | undefined {
  const { cursor } = scene;
  const [row, column] = [rowAt(scene, cursor.row), columnAt(scene, cursor.column)];
  if (ctrlKey || metaKey) return undefined;
  if (key === 'Enter') return { type: 'select', selection: selectionAt(scene, cursor) };
  if (key === 'e') return column && { type: 'edit', column: column.id };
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
