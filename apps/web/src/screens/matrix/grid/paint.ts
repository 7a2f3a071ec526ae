import type { MatrixWindow } from '@taintmap/api';
import { counted, formatCount, memoize } from '@taintmap/core';
import type { Selection } from '../params.ts';
import type { Brush } from './brush.ts';
import { boxOf, HEADER, HEADER_HEIGHT, type Point, type Scene } from './geometry.ts';
import { indexOf } from './loaded.ts';
import { paintCells } from './paint-cells.ts';
import { paintColumnHeaders } from './paint-column-headers.ts';
import { paintRowHeaders } from './paint-row-headers.ts';

export interface Emphasis {
  readonly selection: Selection;
  readonly hover: Point | undefined;
  readonly hasFocus: boolean;
}

function share(shown: number, all: number, noun: string): string {
  return shown === all ? counted(all, noun) : `${formatCount(shown)} of ${counted(all, noun)}`;
}

/** Says how much the filters hide. Formatting numbers is too slow to do at each frame. */
export const countLines = memoize(
  (counts: MatrixWindow['counts']): readonly [columns: string, rows: string] => [
    `${share(counts.nodes, counts.allNodes, 'node')} in ${counted(counts.groups, 'group')}`,
    `${share(counts.pods, counts.allPods, 'pod')} in ${counted(counts.workloads, 'workload')}`,
  ],
);

function paintCorner(brush: Brush, scene: Scene): void {
  const width = scene.geometry.rowHeaderWidth;
  if (!scene.data) return;
  const [columns, rows] = countLines(scene.data.counts);
  brush.text(columns, width - 10, 15, { font: 'note', colour: 'text-muted', align: 'right' }, width - 20);
  brush.text(rows, 10, HEADER_HEIGHT - 15, { font: 'note', colour: 'text-muted' }, width - 20);
}

function highlights(hovered: number | undefined, selected: number | undefined): Map<number, string> {
  return new Map([
    [hovered ?? HEADER, 'surface-hover'],
    [selected ?? HEADER, 'accent-soft'],
  ]);
}

export function paint(brush: Brush, scene: Scene, { selection, hover, hasFocus }: Emphasis): void {
  const { width, height, data, cursor } = scene;
  const side = scene.geometry.rowHeaderWidth;
  const [row, column] = [indexOf(data?.rows, selection.row), indexOf(data?.columns, selection.column)];
  const ringed = [row !== undefined && column !== undefined && { row, column }, hasFocus && cursor];
  const part = (isTop: boolean, isSide: boolean, draw: () => void): void => {
    const [x, y] = [isSide ? 0 : side, isTop ? 0 : HEADER_HEIGHT];
    const [right, bottom] = [isSide ? side : width, isTop ? HEADER_HEIGHT : height];
    brush.within(x, y, right - x, bottom - y, () => {
      brush.fill(isTop ? 'surface' : 'bg', x, y, right - x, bottom - y);
      draw();
      if (isTop) brush.fill('border-strong', x, bottom - 1, right - x, 1);
      if (isSide) brush.fill('border-strong', right - 1, y, 1, bottom - y);
      for (const point of ringed) {
        if (point && (point.row === HEADER) === isTop && (point.column === HEADER) === isSide)
          brush.outline('accent', boxOf(scene, point), 'thick');
      }
    });
  };
  part(false, false, () => paintCells(brush, scene));
  part(false, true, () => paintRowHeaders(brush, scene, highlights(hover?.row, row)));
  part(true, false, () => paintColumnHeaders(brush, scene, highlights(hover?.column, column)));
  part(true, true, () => paintCorner(brush, scene));
}
