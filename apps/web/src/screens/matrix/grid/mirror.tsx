import { describeCell, describeColumn, describeRow } from '@taintmap/core/matrix';
import type { MatrixCell, MatrixColumn } from '@taintmap/core/schemas';
import { memo, type CSSProperties, type ReactNode } from 'react';
import type { Selection } from '../params.ts';
import { HEADER, indexesOf, xOf, yOf, type Point, type Scene } from './geometry.ts';
import styles from './grid.module.css';
import { cellAt, columnAt, rowAt } from './loaded.ts';
import { countLines } from './paint-corner.ts';

interface Props {
  readonly scene: Scene;
  readonly selection: Selection;
}

interface RowProps extends Props {
  readonly index: number;
  readonly columns: readonly {
    readonly index: number;
    readonly header: MatrixColumn;
    readonly style: CSSProperties;
  }[];
}

export function elementIdOf({ row, column }: Point): string {
  return `matrix_${row}_${column}`;
}

function Row({ scene, selection, index, columns }: RowProps): ReactNode {
  const row = rowAt(scene, index);
  if (!row) return null;
  const name = describeRow(row);
  let last: { cell?: MatrixCell; nodes?: number; label?: string } = {};
  return (
    <div
      role="row"
      aria-rowindex={index + 2}
      style={{ top: yOf(scene, index), height: scene.geometry.rowHeight }}
    >
      <div
        role="rowheader"
        id={elementIdOf({ row: index, column: HEADER })}
        className={styles.side}
        style={{ width: scene.geometry.rowHeaderWidth }}
        aria-colindex={1}
        aria-expanded={row.isOpen}
        title={name}
      >
        {name}
      </div>
      {columns.map(({ index: column, header: { id, nodes }, style }) => {
        const cell = cellAt(scene, index, column);
        if (cell !== last.cell || nodes !== last.nodes)
          last = { cell, nodes, label: cell && describeCell(cell, nodes) };
        return (
          <div
            key={column}
            role="gridcell"
            id={elementIdOf({ row: index, column })}
            style={style}
            aria-colindex={column + 2}
            aria-label={last.label}
            aria-selected={(row.id === selection.row && id === selection.column) || undefined}
          />
        );
      })}
    </div>
  );
}

function isChosen({ column, moreColumns }: Selection, id: string): boolean {
  return id === column || (moreColumns?.includes(id) ?? false);
}

function Rows({ scene, selection }: Props): ReactNode {
  const columns = indexesOf(scene.columns).flatMap((index) => {
    const header = columnAt(scene, index);
    return header
      ? { index, header, style: { left: xOf(scene, index), width: scene.geometry.widthOf(index) } }
      : [];
  });
  return (
    <div className={styles.mirror} role="rowgroup">
      <div
        role="row"
        aria-rowindex={1}
        className={styles.headings}
        style={{ height: scene.geometry.headerHeight }}
      >
        <div
          role="columnheader"
          id={elementIdOf({ row: HEADER, column: HEADER })}
          className={styles.side}
          style={{ width: scene.geometry.rowHeaderWidth }}
          aria-colindex={1}
        >
          {scene.data ? countLines(scene.data.counts).toReversed().join(', by ') : 'Workloads by nodes'}
        </div>
        {columns.map(({ index, header, style }) => (
          <div
            key={index}
            role="columnheader"
            id={elementIdOf({ row: HEADER, column: index })}
            style={style}
            aria-colindex={index + 2}
            aria-expanded={header.isOpen}
            aria-selected={(!selection.row && isChosen(selection, header.id)) || undefined}
            title={describeColumn(header)}
          >
            {describeColumn(header)}
          </div>
        ))}
      </div>
      {indexesOf(scene.rows).map((index) => (
        <Row key={index} scene={scene} selection={selection} index={index} columns={columns} />
      ))}
    </div>
  );
}

/** A move of the cursor alone changes none of these. */
const MIRRORED = ['data', 'geometry', 'left', 'top', 'width', 'height'] as const;

/** What the canvas shows, as unseen elements in the same places: for screen readers, tooltips and tests. */
export const Mirror = memo(
  Rows,
  (a, b) => a.selection === b.selection && MIRRORED.every((field) => a.scene[field] === b.scene[field]),
);
