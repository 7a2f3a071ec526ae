import { drainCommandBlocks, whatIfBlocks, whatIfLead } from '@taintmap/core/reports';
import type { ReactNode } from 'react';
import { Blocks } from '../../document/blocks.tsx';
import { TextView } from '../../document/text.tsx';
import { Stack } from '../../ui/layout.tsx';
import { Answered } from '../../ui/states.tsx';
import { usePlan } from '../plan-store.ts';
import type { WhatIf } from './use-what-if.ts';

export function WhatIfView({ query, cure, retiring }: WhatIf & { readonly retiring?: string }): ReactNode {
  const isPlanned = usePlan() !== undefined;
  return (
    <Answered query={query} loading="Working out what follows">
      {(report) => (
        <Stack gap={4}>
          <p role="status">
            <TextView text={whatIfLead(report)} />
            {isPlanned && ' This is on top of the staged plan.'}
          </p>
          <Blocks blocks={whatIfBlocks(report, cure, retiring)} />
        </Stack>
      )}
    </Answered>
  );
}

export function DrainCommand({ query: { data } }: WhatIf): ReactNode {
  return data?.drain && <Blocks blocks={drainCommandBlocks(data.drain)} />;
}
