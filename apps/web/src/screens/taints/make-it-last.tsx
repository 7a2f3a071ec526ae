import { counted } from '@taintmap/core';
import type { Propagation } from '@taintmap/core/pools';
import { useState, type ReactNode } from 'react';
import { useQuestion } from '../../api/use-question.ts';
import { Card, Section, Stack } from '../../ui/layout.tsx';
import { ErrorCallout } from '../../ui/states.tsx';
import { OwnerCommand } from './pools/owner-command.tsx';

/** For each pool, the command that makes the staged plan last. Nothing when no pool has a say. */
export function MakeItLast(): ReactNode {
  const [propagation, setPropagation] = useState<Propagation>('Always');
  const { data, error } = useQuestion('POST /sources/:source/pools/owner-changes', { propagation });
  if (error) return <ErrorCallout error={error} />;
  if (!data?.total) return null;
  const hidden = data.total - data.items.length;
  return (
    <Section
      level={3}
      title="Make it last"
      description="taintmap writes only to Nodes. For the change to last, the pool’s owner has to make it."
    >
      {data.items.map((change) => (
        <Card key={change.pool.id}>
          <Stack gap={2}>
            <h4>
              {change.pool.kind} <code>{change.pool.name}</code>
            </h4>
            <OwnerCommand change={change} propagation={propagation} onPropagation={setPropagation} />
          </Stack>
        </Card>
      ))}
      {hidden > 0 && (
        <p className="muted">
          For the commands of {counted(hidden, 'more pool')}, open each on the Taints screen.
        </p>
      )}
    </Section>
  );
}
