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

export function lookOfRun({ plan, end, id, done, total, results, isCancelling, isCutOff }: Run): RunLook {
  const countOf = (wanted: string): number => results.filter(({ status }) => status === wanted).length;
  const changed = counted(countOf('changed'), 'node');
  const sofar = `${changed} changed${countOf('unknown') > 0 ? `, ${countOf('unknown')} not known` : ''}`;
  switch (end?.outcome) {
    case undefined: {
      if (isCutOff) return { tone: 'accent', title: 'Finding out how the Apply ended' };
      const step = id === undefined ? 'Dry run' : 'Applying';
      const progress = total > 0 ? `${step}: ${done} of ${counted(total, 'node')}` : step;
      return { tone: 'accent', title: isCancelling ? 'Stopping after the writes under way' : progress };
    }
    case 'applied': {
      const idle = plan.undoes
        ? 'Marked as undone: nothing was left to reverse'
        : 'Nothing was left to change';
      return {
        tone: 'success',
        icon: 'check-circle',
        title: countOf('changed') > 0 ? `Applied to ${changed}` : idle,
      };
    }
    case 'partial':
      return { tone: 'warning', icon: 'alert', title: `Partly applied: ${sofar}` };
    case 'cancelled':
      return {
        tone: 'warning',
        icon: 'alert',
        title: id === undefined ? 'Cancelled' : `Cancelled: ${sofar}`,
      };
    case 'preview-again':
      return { tone: 'warning', icon: 'refresh', title: `Stopped for a new preview: ${sofar}` };
    case 'refused':
      return { tone: 'danger', icon: 'error', title: 'The dry run was refused, and nothing changed' };
    case 'failed':
      return { tone: 'danger', icon: 'error', title: 'The plan was not applied' };
    case 'lost':
      return { tone: 'danger', icon: 'help', title: 'The result is not known' };
  }
}
