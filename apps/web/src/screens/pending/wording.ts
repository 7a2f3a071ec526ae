import type { Explanation, NodeNames } from '@taintmap/api';
import { formatCount } from '@taintmap/core';
import type { IconName } from '../../ui/icon-paths.ts';
import type { Tone } from '../../ui/tone.ts';

interface Look {
  readonly tone: Tone;
  readonly icon: IconName;
}

export const STATES: Readonly<Record<Explanation['state'], Look & { readonly label: string }>> = {
  unschedulable: { label: 'Unschedulable', tone: 'danger', icon: 'ban' },
  invalid: { label: 'Refused by the API', tone: 'danger', icon: 'error' },
  gated: { label: 'Gated', tone: 'warning', icon: 'lock' },
  unknown: { label: 'Unknown', tone: 'neutral', icon: 'help' },
  bound: { label: 'Scheduled', tone: 'info', icon: 'node' },
  schedulable: { label: 'Schedulable', tone: 'success', icon: 'check-circle' },
};

export const NEW_NODE_LOOKS: Readonly<Record<NonNullable<Explanation['newNode']>['status'], Look>> = {
  coming: { tone: 'success', icon: 'clock' },
  possible: { tone: 'info', icon: 'plus' },
  'at-limit': { tone: 'warning', icon: 'alert' },
  'no-pool-matches': { tone: 'neutral', icon: 'ban' },
  unknown: { tone: 'neutral', icon: 'help' },
};

export function stateLabel({ state, node }: Explanation): string {
  return state === 'bound' ? `Scheduled on ${node}` : STATES[state].label;
}

/** ` and 12 more`, or nothing. */
export function andMore({ count }: NodeNames, shown: number): string {
  return count > shown ? ` and ${formatCount(count - shown)} more` : '';
}
