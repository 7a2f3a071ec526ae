import type { Impact } from '@taintmap/api';
import { counted } from '@taintmap/core';
import type { ReactNode } from 'react';
import { Badge } from '../ui/badge.tsx';

/** An impact in one line. */
export function ImpactBadges({ impact }: { readonly impact: Impact }): ReactNode {
  const { changes, evictions, stranded, unblocked, warnings, notChecked } = impact;
  return (
    <>
      <Badge icon="node">
        {changes.total > 0 ? `Changes ${counted(changes.total, 'node')}` : 'Changes nothing'}
      </Badge>
      {evictions.pods > 0 && (
        <Badge tone="danger" icon="eject">
          Deletes {counted(evictions.pods, 'pod')}
        </Badge>
      )}
      {stranded.total > 0 && (
        <Badge tone="danger" icon="ban">
          Strands {counted(stranded.total, 'workload')}
        </Badge>
      )}
      {unblocked.pods > 0 && (
        <Badge tone="success" icon="check">
          Unblocks {counted(unblocked.pods, 'pod')}
        </Badge>
      )}
      {warnings.total > 0 && (
        <Badge tone="warning" icon="alert">
          {counted(warnings.total, 'warning')}
        </Badge>
      )}
      {notChecked.length > 0 && (
        <Badge icon="help" title={notChecked.join('\n')}>
          Not all checked
        </Badge>
      )}
    </>
  );
}
