import type { HistorySummary } from '@taintmap/api';
import type { ReactNode } from 'react';
import { FollowUpButton } from '../../../plan/apply/follow-up-button.tsx';
import { Badge } from '../../../ui/badge.tsx';

const STATES = {
  applied: { tone: 'success', icon: 'check', text: 'Applied' },
  partial: { tone: 'warning', icon: 'alert', text: 'Partial' },
  interrupted: { tone: 'danger', icon: 'error', text: 'Interrupted' },
  undone: { tone: 'neutral', icon: 'undo', text: 'Undone' },
  running: { tone: 'accent', icon: 'clock', text: 'Running' },
} as const;

export function StateBadge({ state }: Pick<HistorySummary, 'state'>): ReactNode {
  const { text, ...look } = STATES[state];
  return <Badge {...look}>{text}</Badge>;
}

export function EntryActions({
  entry,
  size,
}: {
  readonly entry: HistorySummary;
  readonly size?: 'small';
}): ReactNode {
  const { id, state, nodes } = entry;
  if (state === 'running' || state === 'undone') return null;
  return (
    <>
      {nodes.remaining > 0 && (
        <FollowUpButton follow="retry" entry={id} size={size}>
          Retry…
        </FollowUpButton>
      )}
      {(nodes.changed > 0 || state !== 'applied') && (
        <FollowUpButton follow="undo" entry={id} size={size}>
          {state === 'applied' ? 'Undo…' : 'Roll back…'}
        </FollowUpButton>
      )}
    </>
  );
}
