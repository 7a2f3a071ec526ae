import type { TaintOnNode } from '@taintmap/api';
import { isEffect } from '@taintmap/core';
import type { Change } from '@taintmap/core/plan';
import type { ReactNode } from 'react';
import { usePlanActions } from '../../../plan/use-plan-actions.ts';
import { TaintChip } from '../../../ui/taint-chip.tsx';

interface Props {
  readonly node: string;
  readonly chip: TaintOnNode;
  readonly wrap?: boolean;
}

/** A press opens the form, and the cross stages a removal. Neither writes anything. */
export function NodeChip({ node, chip: { taint, staged }, wrap }: Props): ReactNode {
  const { openEditor, stage, disabledReason } = usePlanActions();
  const { key, effect } = taint;
  if (staged === 'removed' || !isEffect(effect))
    return <TaintChip taint={taint} change={staged} wrap={wrap} />;
  const nodes = [node];
  const removal: Change = { type: 'remove', key, effect };
  return (
    <TaintChip
      taint={taint}
      change={staged}
      wrap={wrap}
      disabledReason={disabledReason}
      onPress={() => openEditor({ nodes, action: 'change', taint })}
      onRemove={() => stage({ nodes, changes: [removal] })}
    />
  );
}
