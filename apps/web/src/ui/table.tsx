import type { ReactNode } from 'react';
import styles from './table.module.css';

export interface Column<Row> {
  readonly header: ReactNode;
  readonly cell: (row: Row) => ReactNode;
  readonly width?: number | string;
  /** For numbers. */
  readonly align?: 'end';
}

interface Props<Row> {
  readonly label: string;
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  readonly rowKey: (row: Row) => string;
  readonly isSelected?: (row: Row) => boolean;
  /** Says what was left out, or offers more. */
  readonly footer?: ReactNode;
}

export function Table<Row>({ label, columns, rows, rowKey, isSelected, footer }: Props<Row>): ReactNode {
  return (
    <div className={styles.frame}>
      <table className={styles.table} aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ header, width, align }, index) => (
              <th key={index} scope="col" style={{ width }} data-align={align}>
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={rowKey(row)} data-selected={isSelected?.(row) || undefined}>
              {columns.map(({ header, cell, align }, index) => (
                <td
                  key={index}
                  data-align={align}
                  data-label={typeof header === 'string' ? header : undefined}
                >
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {footer && <div className={styles.footer}>{footer}</div>}
    </div>
  );
}
