import type { OwnerChange } from '@taintmap/api';
import { counted } from '@taintmap/core';
import { useState, type ReactNode } from 'react';
import { useQuestion } from '../../../api/use-question.ts';
import { Figures, ImpactView } from '../../../plan/drawer/impact-view.tsx';
import { Button } from '../../../ui/button.tsx';
import { Row, Stack } from '../../../ui/layout.tsx';
import { Answered } from '../../../ui/states.tsx';

interface Props {
  readonly change: OwnerChange;
  /** The owner changes new nodes only, so nothing happens to the pool until its nodes are replaced. */
  readonly isGradual: boolean;
}

/** Apart from the staged plan, so that looking at a pool never widens what Apply writes. */
export function PoolPreview({ change: { pool, changes, nodes }, isGradual }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const options = { plan: null, enabled: isOpen, keepPrevious: false };
  const query = useQuestion('POST /sources/:source/pools/preview', { id: pool.id, changes }, options);
  return (
    <>
      <Row>
        <Button
          size="small"
          icon={isOpen ? 'chevron-down' : 'chevron-right'}
          aria-expanded={isOpen}
          onPress={() => setOpen(!isOpen)}
        >
          Preview on the whole pool ({counted(nodes, 'node')})
        </Button>
      </Row>
      {isOpen && (
        <Answered query={query} loading="Working out the impact on the pool">
          {(impact) => (
            <section aria-label={`Impact on all of ${pool.name}`}>
              <Stack>
                {isGradual && (
                  <p className="muted">
                    This shows the end state. It comes about node by node, as each is replaced.
                  </p>
                )}
                <Figures impact={impact} />
                <ImpactView impact={impact} />
              </Stack>
            </section>
          )}
        </Answered>
      )}
    </>
  );
}
