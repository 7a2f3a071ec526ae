import { connection, useStatus } from '../api/status.ts';
import { clockTime } from '../shell/clock-time.ts';
import { useStore } from '../state/store.ts';

/** Why a plan cannot be applied from this page right now. */
export function useApplyBlock(): string | undefined {
  const isCutOff = useStore(connection).lostAt !== undefined;
  const reason = useStatus(({ edit, freshness, ready }) => {
    if (!edit.allowed) return edit.reason ?? 'Edits are not allowed here.';
    if (freshness.state === 'stale')
      return `The data is stale since ${clockTime(freshness.since)}. Edits wait until it is live again.`;
    return ready ? undefined : 'The cluster is still loading.';
  });
  return reason ?? (isCutOff ? 'The taintmap server is not answering.' : undefined);
}
