import { memo, type ReactNode } from 'react';
import { describeCell, describeColumn, describeRow } from '../looks.ts';
import type { Selection } from '../params.ts';
import { HEADER, HEADER_HEIGHT, ROW_HEIGHT, xOf, yOf, type Point, type Scene, type Span } from './geometry.ts';
import styles from './grid.module.css';
import { cellAt, columnAt, rowAt } from './loaded.ts';
import { countLines } from './paint.ts';

export function elementIdOf({ row, column }: Point): string {
  return `matrix_${row}_${column}`;
}

function indexesOf({ first, end }: Span): number[] {
  return Array.from({ length: end - first }, (_, offset) => first + offset);
}

interface Props {
  readonly scene: Scene;
  readonly selection: Selection;
}

/** What the canvas shows, as unseen elements in the same places: for screen readers, tooltips and tests. */
export const Mirror = memo(function Mirror({ scene, selection }: Props): ReactNode {
  const side = { width: scene.geometry.rowHeaderWidth };
  const columns = indexesOf(scene.columns).flatMap((index) => {
    const header = columnAt(scene, index);
    return header ? { index, header, style: { left: xOf(scene, index), width: scene.geometry.widthOf(index) } } : [];
  });
  const place = (row: number, column: number): { id: string; 'aria-colindex': number } => ({
    id: elementIdOf({ row, column }),
    'aria-colindex': column + 2,
  });
  return (
    <div className={styles.mirror} role="rowgroup">
      <div role="row" aria-rowindex={1} className={styles.headings} style={{ height: HEADER_HEIGHT }}>
        <div role="columnheader" {...place(HEADER, HEADER)} className={styles.side} style={side}>
          {countLines(scene).toReversed().join(', by ')}
        </div>
        {columns.map(({ index, header, style }) => (
          <div
            key={index}
            role="columnheader"
            {...place(HEADER, index)}
            style={style}
            aria-expanded={header.isOpen}
            title={describeColumn(header)}
          >
            {describeColumn(header)}
          </div>
        ))}
      </div>
      {indexesOf(scene.rows).map((index) => {
        const row = rowAt(scene, index);
        return (
          row && (
            <div key={index} role="row" aria-rowindex={index + 2} style={{ top: yOf(scene, index), height: ROW_HEIGHT }}>
              <div
                role="rowheader"
                {...place(index, HEADER)}
                className={styles.side}
                style={side}
                aria-expanded={row.isOpen}
                title={describeRow(row)}
              >
                {describeRow(row)}
              </div>
              {columns.map(({ index: column, header, style }) => {
                const cell = cellAt(scene, index, column);
                const label = cell && describeCell(cell, header.nodes);
                return (
                  <div
                    key={column}
                    role="gridcell"
                    {...place(index, column)}
                    style={style}
                    aria-label={label}
                    aria-selected={(row.id === selection.row && header.id === selection.column) || undefined}
                    title={label}
                  />
                );
              })}
            </div>
          )
        );
      })}
    </div>
  );
});
