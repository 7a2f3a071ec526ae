import type { TaintedNode } from '@taintmap/api';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef, type ReactNode } from 'react';
import { Checkbox } from '../../../ui/toggles.tsx';
import { NodeCells } from './node-cells.tsx';
import styles from './node-table.module.css';
import type { Selection } from './use-selection.ts';

const ROW_HEIGHT = 37;

interface Props {
  /** The rows that are loaded, which start at `offset`. */
  readonly page: { readonly total: number; readonly offset: number; readonly items: readonly TaintedNode[] };
  readonly selection: Selection;
  readonly onScrollTo: (firstRow: number) => void;
}

/** Only the rows in view are drawn. Two empty rows take the place of those above and below. */
export function NodeTable({ page: { total, offset, items }, selection, onScrollTo }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: total,
    getScrollElement: () => frame.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    onChange: ({ range }) => onScrollTo(range?.startIndex ?? 0),
  });
  const rows = virtualizer.getVirtualItems();
  const above = rows[0]?.start ?? 0;
  const below = virtualizer.getTotalSize() - (rows.at(-1)?.end ?? 0);
  return (
    <div ref={frame} className={styles.frame}>
      <table className={styles.table} aria-label="Nodes" aria-rowcount={total + 1}>
        <thead>
          <tr aria-rowindex={1}>
            <td className={styles.select}>
              <Checkbox
                aria-label="Select all"
                isSelected={selection.isAll}
                isIndeterminate={!selection.isAll && !selection.isEmpty}
                onChange={() => selection.setAll(selection.isEmpty)}
              />
            </td>
            <th scope="col" className={styles.name}>
              Node
            </th>
            <th scope="col" className={styles.pool}>
              Pool
            </th>
            <th scope="col" className={styles.state}>
              State
            </th>
            <th scope="col" className={styles.pods} data-align="end">
              Pods
            </th>
            <th scope="col">Taints, and whether a removal lasts</th>
          </tr>
        </thead>
        <tbody>
          <tr aria-hidden style={{ height: above }} />
          {rows.map(({ index }) => {
            const node = items[index - offset];
            return (
              <tr
                key={node?.name ?? index}
                ref={virtualizer.measureElement}
                className={styles.row}
                data-index={index}
                data-selected={(node && selection.has(node.name)) || undefined}
                aria-rowindex={index + 2}
              >
                {node ? (
                  <NodeCells node={node} selection={selection} />
                ) : (
                  <td colSpan={6} className="muted">
                    Loading…
                  </td>
                )}
              </tr>
            );
          })}
          <tr aria-hidden style={{ height: below }} />
        </tbody>
      </table>
    </div>
  );
}
