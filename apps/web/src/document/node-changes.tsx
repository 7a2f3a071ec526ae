import { leftOut } from '@taintmap/core/reports';
import type { ImpactReport } from '@taintmap/core/schemas';
import type { ReactNode } from 'react';
import { NodeDifference } from '../plan/change-view.tsx';
import { Table, type Column } from '../ui/table.tsx';

const COLUMNS: readonly Column<ImpactReport['changes']['items'][number]>[] = [
  { header: 'Node', width: '32%', cell: ({ node }) => <span className="mono">{node}</span> },
  { header: 'Change', cell: (change) => <NodeDifference change={change} /> },
];

export function NodeChanges({ changes }: Pick<ImpactReport, 'changes'>): ReactNode {
  return (
    <Table
      label="The change on each node"
      columns={COLUMNS}
      rows={changes.items}
      rowKey={({ node }) => node}
      footer={leftOut({ ...changes, noun: 'node' })}
    />
  );
}
