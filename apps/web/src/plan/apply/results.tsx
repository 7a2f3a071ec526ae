import type { NodeResult } from '@taintmap/api';
import { useState, type ReactNode } from 'react';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import type { IconName } from '../../ui/icon-paths.ts';
import { Table, type Column } from '../../ui/table.tsx';
import type { Tone } from '../../ui/tone.ts';
import { NodeDifference } from '../change-view.tsx';

/** In the order in which they are listed: what needs attention comes first. */
const STATUSES: Readonly<Record<NodeResult['status'], readonly [string, Tone, IconName]>> = {
  refused: ['Refused', 'danger', 'ban'],
  failed: ['Failed', 'danger', 'error'],
  unknown: ['Not known', 'warning', 'help'],
  replaced: ['Replaced', 'warning', 'alert'],
  gone: ['Gone', 'warning', 'alert'],
  changed: ['Changed', 'success', 'check'],
  'not-tried': ['Not tried', 'neutral', 'minus'],
  unchanged: ['Already so', 'neutral', 'check'],
};
const ORDER = Object.keys(STATUSES);
const PAGE = 100;

const COLUMNS: readonly Column<NodeResult>[] = [
  { header: 'Node', width: '28%', cell: ({ node }) => <span className="mono">{node}</span> },
  {
    header: 'Result',
    width: 120,
    cell({ status }) {
      const [text, tone, icon] = STATUSES[status];
      return (
        <Badge tone={tone} icon={icon}>
          {text}
        </Badge>
      );
    },
  },
  {
    header: 'Detail',
    cell: (result) => result.message ?? (result.status === 'changed' && <NodeDifference change={result} />),
  },
];

export function Results({ results }: { readonly results: readonly NodeResult[] }): ReactNode {
  const [most, setMost] = useState(PAGE);
  if (results.length === 0) return null;
  const rows = results.toSorted((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status)).slice(0, most);
  const footer = results.length > most && (
    <>
      The first {most} of {results.length} nodes, failures first
      <Button size="small" onPress={() => setMost(most * 5)}>
        Show more
      </Button>
    </>
  );
  return (
    <Table
      label="Result for each node"
      columns={COLUMNS}
      rows={rows}
      rowKey={({ node, uid }) => node + uid}
      footer={footer}
    />
  );
}
