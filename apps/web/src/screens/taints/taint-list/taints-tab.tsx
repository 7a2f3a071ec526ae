import type { TaintSummary } from '@taintmap/api';
import { counted, formatCount, listed } from '@taintmap/core';
import type { ReactNode } from 'react';
import { useQuestion } from '../../../api/use-question.ts';
import { useSearchParams } from '../../../state/location.ts';
import { Pager, usePage } from '../../../ui/pager.tsx';
import { ScreenLink } from '../../../ui/screen-link.tsx';
import { SearchField } from '../../../ui/search-field.tsx';
import { Answered, EmptyState } from '../../../ui/states.tsx';
import { Table, type Column } from '../../../ui/table.tsx';
import { TaintChip } from '../../../ui/taint-chip.tsx';
import { TwoLines } from '../facts.tsx';
import { DurabilityMark } from '../durability-mark.tsx';
import { DrawerLink } from '../links.tsx';
import styles from '../taints.module.css';
import { AGE_BASES, capitalised, formatAge, formatCapacity } from '../wording.ts';
import { meaningOf } from './meaning.ts';

function TaintCell({ row }: { readonly row: TaintSummary }): ReactNode {
  const { nodesBefore, capacity } = row;
  const gone = capacity.nodes === 0 ? 'removed' : undefined;
  return (
    <TwoLines below={meaningOf(row)}>
      <DrawerLink to={{ taint: row.id }} className={styles.chipLink}>
        <TaintChip taint={row.taint} change={nodesBefore === 0 ? 'added' : gone} />
      </DrawerLink>
    </TwoLines>
  );
}

function OwnerCell({ row: { removal, known } }: { readonly row: TaintSummary }): ReactNode {
  const owners = [...new Set(removal.items.flatMap(({ owner }) => owner ?? []))];
  const owner = listed(owners, 1) || known?.owner;
  const worst =
    removal.items.find(({ reverted }) => reverted) ??
    removal.items.find(({ nextNode }) => nextNode === 'returns') ??
    removal.items[0];
  return (
    <TwoLines below={worst && <DurabilityMark durability={worst} action="remove" />}>
      {owner ? capitalised(owner) : <span className="muted">No known owner</span>}
    </TwoLines>
  );
}

function NodesCell({ row: { id, capacity, nodesBefore } }: { readonly row: TaintSummary }): ReactNode {
  return (
    <TwoLines below={formatCapacity(capacity)}>
      <ScreenLink screen="taints" search={{ view: 'nodes', with: id }} className={styles.link}>
        {nodesBefore !== capacity.nodes && `${formatCount(nodesBefore)} → `}
        {counted(capacity.nodes, 'node')}
      </ScreenLink>
    </TwoLines>
  );
}

const COLUMNS: readonly Column<TaintSummary>[] = [
  { header: 'Taint', cell: (row) => <TaintCell row={row} /> },
  { header: 'Managed by', width: '21%', cell: (row) => <OwnerCell row={row} /> },
  { header: 'Nodes', width: '16%', cell: (row) => <NodesCell row={row} /> },
  {
    header: 'Tolerated by',
    width: '14%',
    cell: ({ id, toleratedBy: { byKey, byWildcard } }) => (
      <TwoLines below={byWildcard > 0 && `${formatCount(byWildcard)} by a catch-all`}>
        <DrawerLink to={{ taint: id }}>{counted(byKey + byWildcard, 'workload')}</DrawerLink>
      </TwoLines>
    ),
  },
  {
    header: 'Age',
    width: 92,
    align: 'end',
    cell: ({ age }) =>
      age ? (
        <span title={AGE_BASES[age.basis]}>{formatAge(age)}</span>
      ) : (
        <span className="muted">Unknown</span>
      ),
  },
];

export function TaintsTab(): ReactNode {
  const [{ q = '' }, setParams] = useSearchParams();
  const query = useQuestion('POST /sources/:source/taints', { text: q, ...usePage() });
  return (
    <>
      <SearchField
        label="Filter taints"
        value={q}
        onChange={(text) => setParams({ q: text, page: undefined })}
      />
      <Answered query={query} loading="Reading the taints">
        {({ total, items }) =>
          total === 0 ? (
            <EmptyState icon={q ? 'search' : 'tag'} title={q ? 'No taint matches' : 'No node has a taint'}>
              {q
                ? 'The filter looks at keys, values, effects, owners and meanings.'
                : 'Add one from the Nodes tab.'}
            </EmptyState>
          ) : (
            <Table
              label="Taints"
              columns={COLUMNS}
              rows={items}
              rowKey={({ id }) => id}
              footer={items.length < total && <Pager total={total} />}
            />
          )
        }
      </Answered>
    </>
  );
}
