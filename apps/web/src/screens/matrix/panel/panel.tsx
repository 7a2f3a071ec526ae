import type { MatrixDetail } from '@taintmap/api';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { IconButton } from '../../../ui/button.tsx';
import { Callout } from '../../../ui/callout.tsx';
import { Answered } from '../../../ui/states.tsx';
import type { Selection } from '../params.ts';
import { CellSections } from './cell-sections.tsx';
import { ColumnSection, columnTitle } from './column-section.tsx';
import styles from './panel.module.css';
import { RowSection } from './row-section.tsx';

interface Props {
  readonly query: UseQueryResult<MatrixDetail>;
  readonly selection: Selection;
  readonly onClose: () => void;
}

function Title({ detail: { row, column } }: { readonly detail: MatrixDetail }): ReactNode {
  if (!row) return <h2>{column ? columnTitle(column) : 'Selection'}</h2>;
  return (
    <div>
      <h2>
        {row.namespace}/{row.name}
      </h2>
      <p className="muted">
        {row.kind}
        {row.variant && `, variant ${row.variant}`}
        {column && `, on ${columnTitle(column)}`}
      </p>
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
  const node = selection.column?.match(/^node\/(.*)/)?.[1];
  const notes = [
    selection.row && !row && `${selection.row.replace('/', ' ')} is not in the cluster now.`,
    selection.column &&
      !column &&
      (node ? `Node ${node} is not in the cluster now.` : 'No node is in that group now.'),
    row && row.index === undefined && 'The filters hide this row.',
    column && column.index === undefined && 'The filters hide this column.',
  ].filter(Boolean);
  return notes.length > 0 && <Callout>{notes.join(' ')}</Callout>;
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
            const { row, column, cell } = detail;
            return (
              <>
                {!query.isPlaceholderData && <Absences detail={detail} selection={selection} />}
                {row && column && cell && <CellSections row={row} column={column} cell={cell} />}
                {row && <RowSection row={row} />}
                {column && <ColumnSection column={column} />}
              </>
            );
          }}
        </Answered>
      </div>
    </aside>
  );
}
