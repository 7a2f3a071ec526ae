import type { PoolSummary } from '@taintmap/api';
import { UserError } from '@taintmap/core';
import { parseTaintInput, type Change } from '@taintmap/core/plan';
import type { Propagation } from '@taintmap/core/pools';
import { useState, type ReactNode } from 'react';
import { useQuestion } from '../../../api/use-question.ts';
import { Section } from '../../../ui/layout.tsx';
import { Answered } from '../../../ui/states.tsx';
import { TextField } from '../../../ui/text-field.tsx';
import { OwnerCommand } from './owner-command.tsx';

function parse(text: string): { readonly changes: readonly Change[]; readonly error?: string } {
  try {
    return { changes: text.trim() ? parseTaintInput(text).changes : [] };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { changes: [], error: error.next };
  }
}

function Command({ id, changes }: { readonly id: string; readonly changes: readonly Change[] }): ReactNode {
  const [propagation, setPropagation] = useState<Propagation>('Always');
  // A command for what was typed a moment ago must never be there to copy.
  const query = useQuestion(
    'POST /sources/:source/pools/owner-change',
    { id, changes, propagation },
    { plan: null, keepPrevious: false },
  );
  return (
    <Answered query={query} loading="Writing the command">
      {(change) => <OwnerCommand change={change} propagation={propagation} onPropagation={setPropagation} />}
    </Answered>
  );
}

/** Also reaches a pool that has no nodes to edit. */
export function ChangePool({ pool }: { readonly pool: PoolSummary }): ReactNode {
  const [text, setText] = useState('');
  const { changes, error } = parse(text);
  return (
    <Section
      level={3}
      title="Change the pool"
      description="taintmap writes only to Nodes. For the pool’s owner, it gives you the command."
    >
      <TextField
        label="Taints to add or remove"
        description="As kubectl writes them: key=value:NoSchedule adds one, and key- removes one."
        mono
        value={text}
        error={error}
        onChange={setText}
      />
      {changes.length > 0 && <Command id={pool.id} changes={changes} />}
    </Section>
  );
}
