import type { SinceEdit } from '@taintmap/api';
import { counted } from '@taintmap/core';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { leftOut } from '@taintmap/core/reports';
import type { ReactNode } from 'react';
import { askAndFollow } from '../../api/refresh.ts';
import { request } from '../../api/request.ts';
import { clockTime } from '../../shell/clock-time.ts';
import { useSource } from '../../state/location.ts';
import { Badge } from '../../ui/badge.tsx';
import { Callout } from '../../ui/callout.tsx';
import { Row, Section } from '../../ui/layout.tsx';
import { Answered } from '../../ui/states.tsx';
import { Table, type Column } from '../../ui/table.tsx';

const ROUTE = 'GET /sources/:source/history/:id/aftermath';

type Evicted = SinceEdit['evictions']['pods']['items'][number];

function useSinceEdit(id: string): UseQueryResult<SinceEdit> {
  const source = useSource();
  return useQuery({
    queryKey: [source, ROUTE, id],
    queryFn: (context) =>
      askAndFollow(context, source, () => request(ROUTE, { source, id, signal: context.signal })),
  });
}

function stateOf({ state, due }: Evicted): string {
  const fixed = { gone: 'Deleted', terminating: 'Terminating', spared: 'Spared: no taint threatens it now' };
  return state === 'waiting' ? `Due at about ${clockTime(due)}` : fixed[state];
}

const COLUMNS: readonly Column<Evicted>[] = [
  {
    header: 'Pod',
    width: '48%',
    cell: ({ namespace, name }) => <span className="mono">{`${namespace}/${name}`}</span>,
  },
  { header: 'Node', cell: ({ node }) => <span className="mono">{node}</span> },
  { header: 'State', cell: stateOf },
];

function Badges({ since: { reverted, evictions } }: { readonly since: SinceEdit }): ReactNode {
  const deleted = evictions.gone + evictions.terminating;
  return (
    <>
      {reverted.total > 0 && (
        <Badge tone="warning" icon="refresh">
          {counted(reverted.total, 'change')} reverted
        </Badge>
      )}
      {evictions.pods.total > 0 && (
        <Badge tone={evictions.waiting > 0 ? 'timed' : 'neutral'} icon="eject">
          {deleted} of {counted(evictions.pods.total, 'pod')} deleted
        </Badge>
      )}
    </>
  );
}

export function SinceEditBadges({ id }: { readonly id: string }): ReactNode {
  const { data } = useSinceEdit(id);
  return data && <Badges since={data} />;
}

/** Follows the cluster after an edit: what was put back, and which pods have gone. */
export function SinceEditSection({ id }: { readonly id: string }): ReactNode {
  return (
    <Section level={3} title="Since then" description="Watched live.">
      <Answered query={useSinceEdit(id)}>
        {(since) => {
          const { reverted, evictions } = since;
          return (
            <>
              <div role="status">
                <Row>
                  {reverted.total === 0 && (
                    <Badge tone="success" icon="check">
                      Every change still holds
                    </Badge>
                  )}
                  <Badges since={since} />
                </Row>
              </div>
              {reverted.total > 0 && (
                <Callout tone="warning" icon="refresh" title="These changes no longer hold">
                  <ul>
                    {reverted.items.map(({ node, message }) => (
                      <li key={node + message}>
                        <code>{node}</code>: {message}
                      </li>
                    ))}
                  </ul>
                  {leftOut({ ...reverted, noun: 'change' })}
                </Callout>
              )}
              {evictions.pods.total > 0 && (
                <Table
                  label="Evictions so far"
                  columns={COLUMNS}
                  rows={evictions.pods.items}
                  rowKey={({ namespace, name }) => `${namespace}/${name}`}
                  footer={leftOut({ ...evictions.pods, noun: 'pod' })}
                />
              )}
            </>
          );
        }}
      </Answered>
    </Section>
  );
}
