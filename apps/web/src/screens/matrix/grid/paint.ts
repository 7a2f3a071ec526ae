import type { Selection } from '../params.ts';
import type { Brush } from './brush.ts';
import { boxOf, HEADER, type Point, type Scene } from './geometry.ts';
import { indexOf } from './loaded.ts';
import { paintCells, type Highlights } from './paint-cells.ts';
import { paintColumnHeaders } from './paint-column-headers.ts';
import { paintCorner } from './paint-corner.ts';
import { paintRowHeaders } from './paint-row-headers.ts';

export interface Emphasis {
  readonly selection: Selection;
  readonly hover: Point | undefined;
  readonly hasFocus: boolean;
}

function highlighted(
  hovered: number | undefined,
  selected: readonly (number | undefined)[],
): Map<number, string> {
  const colours = new Map([
    [hovered ?? HEADER, 'cell-hover'],
    ...selected.map((index) => [index ?? HEADER, 'accent-soft'] as const),
  ]);
  colours.delete(HEADER);
  return colours;
}

export function paint(brush: Brush, scene: Scene, { selection, hover, hasFocus }: Emphasis): void {
  const { width, height, data, cursor } = scene;
  const { rowHeaderWidth: side, headerHeight, isExpanded } = scene.geometry;
  const [row, column] = [indexOf(data?.rows, selection.row), indexOf(data?.columns, selection.column)];
  const ringed = [row !== undefined && column !== undefined && { row, column }, hasFocus && cursor];
  const part = (isTop: boolean, isSide: boolean, draw: () => void): void => {
    const [x, y] = [isSide ? 0 : side, isTop ? 0 : headerHeight];
    const [right, bottom] = [isSide ? side : width, isTop ? headerHeight : height];
    brush.within(x, y, right - x, bottom - y, () => {
      brush.fill('surface', x, y, right - x, bottom - y);
      draw();
      if (isTop) brush.fill('border-strong', x, bottom - 1, right - x, 1);
      if (isSide) brush.fill('border-strong', right - 1, y, 1, bottom - y);
      for (const point of ringed) {
        if (point && (point.row === HEADER) === isTop && (point.column === HEADER) === isSide)
          brush.outline('accent', boxOf(scene, point), 'thick');
      }
    });
  };
  const more = selection.moreColumns?.map((id) => indexOf(data?.columns, id)) ?? [];
  const highlights: Highlights = {
    rows: highlighted(hover?.row, [row]),
    columns: highlighted(hover?.column, [column, ...more]),
  };
  part(false, false, () => paintCells(brush, scene, highlights));
  part(false, true, () => paintRowHeaders(brush, scene, highlights.rows));
  part(true, false, () => paintColumnHeaders(brush, scene, highlights.columns));
  part(
    true,
    true,
    () => data && paintCorner(brush, data.counts, { width: side, height: headerHeight, isExpanded }),
  );
}
