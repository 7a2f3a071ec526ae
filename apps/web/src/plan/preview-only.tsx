import type { ReactNode } from 'react';
import { useIsLimited } from '../api/status.ts';
import { Callout } from '../ui/callout.tsx';
import { useApplyBlock } from './use-apply-block.ts';

export function PreviewOnly(): ReactNode {
  const reason = useApplyBlock();
  if (useIsLimited()) {
    return (
      <Callout tone="neutral" icon="lock" title="This plan needs an administrator">
        It changes nodes, which every team shares. Copy it as a request: that holds the plan, its impact and
        its commands.
      </Callout>
    );
  }
  return (
    reason && (
      <Callout tone="neutral" icon="lock" title="Preview only">
        {reason} You can still see what a plan would do, and copy it as kubectl commands.
      </Callout>
    )
  );
}
