import type { OwnerChange } from '@taintmap/api';
import type { Propagation } from '@taintmap/core/pools';
import type { ReactNode } from 'react';
import { Callout } from '../../../ui/callout.tsx';
import { CodeBlock } from '../../../ui/code-block.tsx';
import { Row, Stack } from '../../../ui/layout.tsx';
import { Segmented } from '../../../ui/segmented.tsx';
import { ChipList } from '../../../ui/taint-chip.tsx';
import { Facts } from '../facts.tsx';
import { PoolChips } from '../owner-chain.tsx';
import { PoolPreview } from './pool-preview.tsx';

const PROPAGATIONS = [
  { value: 'Always', label: 'Always' },
  { value: 'OnInitialization', label: 'OnInitialization' },
] as const;

const MEANINGS = {
  Always: 'On every node, and put back if it is removed.',
  OnInitialization: 'Set once, on new nodes only.',
};

interface Props {
  readonly change: OwnerChange;
  readonly propagation: Propagation;
  readonly onPropagation: (propagation: Propagation) => void;
}

export function OwnerCommand({ change, propagation, onPropagation }: Props): ReactNode {
  const { pool, changes, generated } = change;
  const hasChoice = pool.type === 'cluster-api' && changes.some(({ type }) => type === 'add');
  const choice = hasChoice && (
    <Row>
      <Segmented label="Propagation" options={PROPAGATIONS} value={propagation} onChange={onPropagation} />
      <span className="muted">{MEANINGS[propagation]}</span>
    </Row>
  );
  return (
    <Stack gap={2}>
      {choice}
      {generated.type === 'unavailable' ? (
        <Callout tone="neutral">{generated.reason}</Callout>
      ) : (
        <>
          {generated.warnings.map((warning) => (
            <Callout key={warning} tone="warning">
              {warning}
            </Callout>
          ))}
          {generated.check && (
            <CodeBlock label="Command that shows the pool’s real taints" code={generated.check} />
          )}
          <CodeBlock label={`Command for ${generated.target}`} code={generated.command} />
          <Facts
            facts={{
              'The pool then has':
                generated.taints.length === 0 ? (
                  'No taints'
                ) : (
                  <ChipList>
                    <PoolChips taints={generated.taints} />
                  </ChipList>
                ),
            }}
          />
          {generated.notes.map((note) => (
            <p key={note} className="muted">
              {note}
            </p>
          ))}
        </>
      )}
      {change.nodes > 0 && (
        <PoolPreview
          change={change}
          isGradual={pool.type === 'karpenter' || (hasChoice && propagation === 'OnInitialization')}
        />
      )}
    </Stack>
  );
}
