import type { PoolSummary } from '@taintmap/api';
import { counted } from '@taintmap/core';
import type { ReactNode } from 'react';
import { useQuestion } from '../../../api/use-question.ts';
import { useSearchParams } from '../../../state/location.ts';
import { Badge } from '../../../ui/badge.tsx';
import { Pager, usePage } from '../../../ui/pager.tsx';
import { ScreenLink } from '../../../ui/screen-link.tsx';
import { SearchField } from '../../../ui/search-field.tsx';
import { Answered, EmptyState } from '../../../ui/states.tsx';
import { Table, type Column } from '../../../ui/table.tsx';
import { ChipList } from '../../../ui/taint-chip.tsx';
import { TwoLines } from '../facts.tsx';
import { DrawerLink } from '../links.tsx';
import { PoolChips } from '../owner-chain.tsx';
import styles from '../taints.module.css';
import { formatCapacity } from '../wording.ts';

export function NextNodeTaints({
  pool: { taints, startupTaints, declared, capacity },
}: {
  readonly pool: PoolSummary;
}): ReactNode {
  return (
    <TwoLines below={!declared && capacity.nodes > 0 && 'Inferred from its nodes'}>
      <ChipList>
        <PoolChips taints={taints} />
        <PoolChips taints={startupTaints} note="at start-up" />
        {taints.length + startupTaints.length === 0 && <span className="muted">None</span>}
      </ChipList>
    </TwoLines>
  );
}

const COLUMNS: readonly Column<PoolSummary>[] = [
  {
    header: 'Pool',
    width: '22%',
    cell: ({ id, name, kind }) => (
      <TwoLines below={kind}>
        <DrawerLink to={{ pool: id }} className="mono">
          {name}
        </DrawerLink>
      </TwoLines>
    ),
  },
  { header: 'Taints of its next node', cell: (pool) => <NextNodeTaints pool={pool} /> },
  {
    header: 'Nodes',
    width: '18%',
    cell: ({ id, capacity }) =>
      capacity.nodes === 0 ? (
        <span className="muted">No nodes</span>
      ) : (
        <TwoLines below={formatCapacity(capacity)}>
          <ScreenLink screen="taints" search={{ view: 'nodes', in: id }} className={styles.link}>
            {counted(capacity.nodes, 'node')}
          </ScreenLink>
        </TwoLines>
      ),
  },
  {
    header: 'Drift',
    width: 150,
    cell: ({ id, drifted }) =>
      drifted.total === 0 ? (
        <span className="muted">None</span>
      ) : (
        <DrawerLink to={{ pool: id }} className={styles.chipLink}>
          <Badge tone="info" icon="mixed">
            {counted(drifted.total, 'node')} drifted
          </Badge>
        </DrawerLink>
      ),
  },
];

export function PoolsTab(): ReactNode {
  const [{ q = '' }, setParams] = useSearchParams();
  const query = useQuestion('POST /sources/:source/pools', { text: q, ...usePage() });
  return (
    <>
      <SearchField
        label="Filter pools"
        value={q}
        onChange={(text) => setParams({ q: text, page: undefined })}
      />
      <Answered query={query} loading="Reading the pools">
        {({ total, items, nodesWithoutPool }) =>
          total === 0 ? (
            <EmptyState icon={q ? 'search' : 'node'} title={q ? 'No pool matches' : 'No pools were found'}>
              {!q &&
                'taintmap knows the pools of Karpenter, EKS, GKE, AKS and Cluster API. To name a pool label of your own, start it with --pool-label.'}
            </EmptyState>
          ) : (
            <>
              <Table
                label="Pools"
                columns={COLUMNS}
                rows={items}
                rowKey={({ id }) => id}
                footer={items.length < total && <Pager total={total} />}
              />
              {nodesWithoutPool > 0 && (
                <p className="muted">
                  {counted(nodesWithoutPool, 'node is', 'nodes are')} in no known pool. To name a pool label
                  of your own, start taintmap with <code>--pool-label</code>.
                </p>
              )}
            </>
          )
        }
      </Answered>
    </>
  );
}
