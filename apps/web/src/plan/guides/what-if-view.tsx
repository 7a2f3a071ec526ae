import { drainCommandBlocks, whatIfBlocks, whatIfVerdict } from '@taintmap/core/reports';
import type { ReactNode } from 'react';
import { Blocks } from '../../document/blocks.tsx';
import { Callout } from '../../ui/callout.tsx';
import { Answered } from '../../ui/states.tsx';
import { usePlan } from '../plan-store.ts';
import type { WhatIf } from './use-what-if.ts';

export function Verdict({ query }: WhatIf): ReactNode {
  const isPlanned = usePlan() !== undefined;
  return (
    <Answered query={query} loading="Working out what follows">
      {(report) => {
        const { title, look, summary } = whatIfVerdict(report);
        return (
          <Callout role="status" title={title} {...look}>
            {summary}
            {isPlanned && ' This is on top of the staged plan.'}
          </Callout>
        );
      }}
    </Answered>
  );
}

export function Details({
  query: { data },
  cure,
  retiring,
}: WhatIf & { readonly retiring?: string }): ReactNode {
  return data && <Blocks blocks={whatIfBlocks(data, cure, retiring)} />;
}

export function DrainCommand({ query: { data } }: WhatIf): ReactNode {
  return data?.drain && <Blocks blocks={drainCommandBlocks(data.drain)} />;
}
