import type { PoolSummary } from '@taintmap/api';
import { counted } from '@taintmap/core';
import type { ReactNode } from 'react';
import { useIsLimited } from '../../../api/status.ts';
import { useQuestion } from '../../../api/use-question.ts';
import { usePlanActions } from '../../../plan/use-plan-actions.ts';
import { Badge } from '../../../ui/badge.tsx';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Section, Stack } from '../../../ui/layout.tsx';
import { ScreenLink } from '../../../ui/screen-link.tsx';
import { Answered, EmptyState } from '../../../ui/states.tsx';
import { Table, type Column } from '../../../ui/table.tsx';
import { ChipList } from '../../../ui/taint-chip.tsx';
import { Facts, TwoLines } from '../facts.tsx';
import { DrawerLink } from '../links.tsx';
import { OwnerChain, PoolChips } from '../owner-chain.tsx';
import { formatCapacity } from '../wording.ts';
import { ChangePool } from './change-pool.tsx';
import { NextNodeTaints } from './pools-tab.tsx';

const DRIFT_COLUMNS: readonly Column<PoolSummary['drifted']['items'][number]>[] = [
  {
    header: 'Node',
    width: '32%',
    cell: ({ node, staged }) => (
      <TwoLines below={staged && <Badge tone="accent">With the plan</Badge>}>
        <DrawerLink to={{ node }} className="mono">
          {node}
        </DrawerLink>
      </TwoLines>
    ),
  },
  {
    header: 'Difference',
    cell: ({ missing, extra }) => (
      <ChipList>
        <PoolChips taints={missing} note="missing" />
        <PoolChips taints={extra} note="extra" />
      </ChipList>
    ),
  },
];

function Body({ pool }: { readonly pool: PoolSummary }): ReactNode {
  const { id, capacity, drifted, ownership } = pool;
  const isLimited = useIsLimited();
  const hidden = drifted.total - drifted.items.length;
  return (
    <Stack gap={5}>
      <Facts
        facts={{
          Nodes:
            capacity.nodes === 0 ? (
              'None'
            ) : (
              <ScreenLink screen="taints" search={{ view: 'nodes', in: id }}>
                {counted(capacity.nodes, 'node')}, with {counted(capacity.pods, 'pod')}
              </ScreenLink>
            ),
          Allocatable: formatCapacity(capacity),
          'Its next node has': <NextNodeTaints pool={pool} />,
        }}
      />
      {drifted.total > 0 && (
        <Section level={3} title="Drifted nodes" description="Their permanent taints differ from the pool’s.">
          <Table
            label="Drifted nodes"
            columns={DRIFT_COLUMNS}
            rows={drifted.items}
            rowKey={({ node }) => node}
            footer={hidden > 0 && `${counted(hidden, 'more node')} not shown`}
          />
        </Section>
      )}
      <Section level={3} title="Ownership">
        <OwnerChain ownership={ownership} />
      </Section>
      {isLimited ? (
        <p className="muted">A change to the pool itself needs an administrator.</p>
      ) : (
        <ChangePool pool={pool} />
      )}
    </Stack>
  );
}

export function PoolDrawer({
  id,
  onClose,
}: {
  readonly id: string;
  readonly onClose: () => void;
}): ReactNode {
  const query = useQuestion('POST /sources/:source/pools/detail', { id });
  const { openEditor, disabledReason } = usePlanActions();
  const pool = query.data?.detail;
  const edit = (): void => {
    onClose();
    openEditor({ choice: { by: 'pool', pool: id } });
  };
  return (
    <Dialog
      size="drawer"
      title={pool?.name ?? id}
      description={pool?.kind}
      onClose={onClose}
      footer={
        Boolean(pool?.capacity.nodes) && (
          <Button icon="edit" disabledReason={disabledReason} onPress={edit}>
            Edit its nodes’ taints…
          </Button>
        )
      }
    >
      <Answered query={query}>
        {({ detail }) =>
          detail ? <Body pool={detail} /> : <EmptyState icon="node" title="There is no such pool" />
        }
      </Answered>
    </Dialog>
  );
}
