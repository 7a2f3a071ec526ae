import type { MatrixDetail } from '@taintmap/api';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../../../ui/button.tsx';
import { Callout } from '../../../ui/callout.tsx';
import { Answered } from '../../../ui/states.tsx';
import { NO_FILTERS, useMatrixParams, type Selection } from '../params.ts';
import { AuditSections } from './audit-sections.tsx';
import { CellSections } from './cell-sections.tsx';
import { ColumnDevices, ColumnNodes, ColumnSection } from './column-section.tsx';
import styles from './panel.module.css';
import { RowSection } from './row-section.tsx';
import { columnTitle, rowTitle, whereabouts } from './titles.ts';

interface Props {
  readonly query: UseQueryResult<MatrixDetail>;
  readonly selection: Selection;
  readonly onClose: () => void;
}

function Title({ detail: { row, column } }: { readonly detail: MatrixDetail }): ReactNode {
  if (!row) return <h2>{column ? columnTitle(column) : 'Selection'}</h2>;
  return (
    <div>
      <h2>{rowTitle(row)}</h2>
      <p className="muted">{whereabouts(row)}</p>
    </div>
  );
}

function Absences({
  detail: { row, column },
  selection,
}: {
  readonly detail: MatrixDetail;
  readonly selection: Selection;
}): ReactNode {
  const [, setParams] = useMatrixParams();
  const isHidden = [row, column].some((line) => line && line.index === undefined);
  const node = selection.column?.match(/^node\/(.*)/)?.[1];
  const notes = [
    selection.row &&
      !row &&
      (/^[A-Z]/.test(selection.row)
        ? `${selection.row.replace('/', ' ')} is not in the cluster now.`
        : 'No workload is in that block now.'),
    selection.column &&
      !column &&
      (node ? `Node ${node} is not in the cluster now.` : 'No node is in that group now.'),
    row && row.index === undefined && 'The filters hide this row.',
    column && column.index === undefined && 'The filters hide this column.',
  ].filter(Boolean);
  const clear = (
    <Button size="small" onPress={() => setParams(NO_FILTERS)}>
      Show it
    </Button>
  );
  return notes.length > 0 && <Callout actions={isHidden && clear}>{notes.join(' ')}</Callout>;
}

export function Panel({ query, selection, onClose }: Props): ReactNode {
  return (
    <aside className={styles.panel} aria-label="Selection" aria-busy={query.isPlaceholderData}>
      <div className={styles.head}>
        <Title detail={query.data ?? {}} />
        <IconButton icon="close" label="Close the panel" onPress={onClose} />
      </div>
      <div className={styles.body}>
        <Answered query={query}>
          {(detail) => {
            const { row, column, cell, audit } = detail;
            return (
              <>
                {!query.isPlaceholderData && <Absences detail={detail} selection={selection} />}
                {row && column && cell && <CellSections row={row} column={column} cell={cell} />}
                {row && !row.workloads && <RowSection row={row} />}
                {column && column.nodes > 0 && <ColumnSection column={column} />}
                {column?.nodes === 0 && (
                  <Callout>
                    This pool has no nodes now. It is judged by the taints that its next node will have.
                  </Callout>
                )}
                {column && <ColumnDevices column={column} />}
                {audit && <AuditSections audit={audit} />}
                {column && <ColumnNodes column={column} />}
              </>
            );
          }}
        </Answered>
      </div>
    </aside>
  );
}
