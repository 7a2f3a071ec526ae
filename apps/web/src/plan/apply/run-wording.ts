import { counted } from '@taintmap/core';
import type { IconName } from '../../ui/icon-paths.ts';
import type { Tone } from '../../ui/tone.ts';
import type { Run } from './run-store.ts';

interface RunLook {
  readonly tone: Tone;
  /** Absent while it runs. */
  readonly icon?: IconName;
  readonly title: string;
}

export function lookOfRun({ end, id, done, total, results, isCancelling }: Run): RunLook {
  const changed = counted(results.filter(({ status }) => status === 'changed').length, 'node');
  switch (end?.outcome) {
    case undefined: {
      const step = id === undefined ? 'Dry run' : 'Applying';
      const progress = total > 0 ? `${step}: ${done} of ${counted(total, 'node')}` : step;
      return { tone: 'accent', title: isCancelling ? 'Stopping after the writes under way' : progress };
    }
    case 'applied':
      return { tone: 'success', icon: 'check-circle', title: `Applied to ${changed}` };
    case 'partial':
      return { tone: 'warning', icon: 'alert', title: `Partly applied: ${changed} changed` };
    case 'cancelled':
      return {
        tone: 'warning',
        icon: 'alert',
        title: id === undefined ? 'Cancelled' : `Cancelled: ${changed} changed`,
      };
    case 'preview-again':
      return { tone: 'warning', icon: 'refresh', title: `Stopped for a new preview: ${changed} changed` };
    case 'refused':
      return { tone: 'danger', icon: 'error', title: 'The dry run was refused, and nothing changed' };
    case 'failed':
      return { tone: 'danger', icon: 'error', title: 'The plan was not applied' };
    case 'lost':
      return { tone: 'danger', icon: 'help', title: 'The result is not known' };
  }
}
