import type { ReactNode } from 'react';
import { usePlanActions } from '../../../plan/use-plan-actions.ts';
import { Button } from '../../../ui/button.tsx';

interface Props {
  readonly nodes: readonly string[];
  /** Where all the nodes agree, only the button that would change them shows. */
  readonly cordoned?: boolean;
  readonly size?: 'small';
  /** Called before a form opens or an edit is staged. */
  readonly onAction?: () => void;
}

export function NodeActions({ nodes, cordoned, size, onAction }: Props): ReactNode {
  const { openEditor, openGuide, stage, disabledReason } = usePlanActions();
  const button = (label: string, act: () => void): ReactNode => (
    <Button
      size={size}
      disabledReason={nodes.length === 0 ? 'No node is selected.' : disabledReason}
      onPress={() => {
        onAction?.();
        act();
      }}
    >
      {label}
    </Button>
  );
  return (
    <>
      {button('Add taint…', () => openEditor({ nodes, action: 'add' }))}
      {cordoned === undefined && button('Remove taint…', () => openEditor({ nodes, action: 'remove' }))}
      {cordoned !== true && button('Cordon', () => stage({ nodes, changes: [{ type: 'cordon' }] }))}
      {cordoned !== false && button('Uncordon', () => stage({ nodes, changes: [{ type: 'uncordon' }] }))}
      {button('Maintenance…', () => openGuide({ guide: 'maintenance', nodes }))}
    </>
  );
}
