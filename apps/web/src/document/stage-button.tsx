import type { Card } from '@taintmap/core/reports';
import type { ReactNode } from 'react';
import { usePlanActions } from '../plan/use-plan-actions.ts';
import { Button } from '../ui/button.tsx';

export function StageButton({ label, edits }: NonNullable<Card['stage']>): ReactNode {
  const { stage, disabledReason } = usePlanActions();
  const stageAll = ({ target }: { readonly target: Element }): void => {
    for (const edit of edits) stage(edit);
    // Once staged, the card leaves the list with this button, and the news is in the first sentence.
    const pane = target.closest('article');
    pane?.focus();
    pane?.scrollTo({ top: 0 });
  };
  return (
    <Button size="small" icon="edit" disabledReason={disabledReason} onPress={stageAll}>
      {label}
    </Button>
  );
}
