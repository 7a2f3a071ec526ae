import type { Impact } from '@taintmap/api';
import { counted, formatCount } from '@taintmap/core';
import type { ReactNode } from 'react';
import { Badge } from '../ui/badge.tsx';

/** An impact in one line. */
export function ImpactBadges({ impact }: { readonly impact: Impact }): ReactNode {
  const {
    settled,
    changes,
    evictions,
    preempted,
    mayBePreempted,
    stranded,
    atRisk,
    unblocked,
    warnings,
    notChecked,
  } = impact;
  const deleted = evictions.pods + preempted.pods;
  return (
    <>
      <Badge icon="node">
        {changes.total > 0 ? `Changes ${counted(changes.total, 'node')}` : 'Changes nothing'}
      </Badge>
      {deleted > 0 && (
        <Badge tone="danger" icon="eject">
          Deletes {counted(deleted, 'pod')}
          {preempted.pods > 0 && `, ${formatCount(preempted.pods)} by preemption`}
        </Badge>
      )}
      {stranded.total > 0 && (
        <Badge tone="danger" icon="ban">
          Strands {counted(stranded.total, 'workload')}
        </Badge>
      )}
      {atRisk.total > 0 && (
        <Badge tone="warning" icon="alert">
          {counted(atRisk.total, 'workload')} at risk
        </Badge>
      )}
      {preempted.pods === 0 && mayBePreempted.total > 0 && (
        <Badge tone="warning" icon="eject">
          May preempt pods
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
      {!settled && <Badge icon="clock">Working out what follows…</Badge>}
    </>
  );
}
