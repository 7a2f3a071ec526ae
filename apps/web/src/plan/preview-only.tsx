import type { ReactNode } from 'react';
import { Callout } from '../ui/callout.tsx';
import { useApplyBlock } from './use-apply-block.ts';

export function PreviewOnly(): ReactNode {
  const reason = useApplyBlock();
  return (
    reason && (
      <Callout tone="neutral" icon="lock" title="Preview only">
        {reason} You can still see what a plan would do, and copy it as kubectl commands.
      </Callout>
    )
  );
}
