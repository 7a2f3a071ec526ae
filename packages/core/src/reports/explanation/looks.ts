import type { Look, Span } from '../document/document.ts';
import type { ExplanationReport } from '../schemas/explanation.ts';

type Labelled = Required<Look> & { readonly label: string };

export const STATES: Readonly<Record<ExplanationReport['state'], Labelled>> = {
  unschedulable: { label: 'Unschedulable', tone: 'danger', icon: 'ban' },
  invalid: { label: 'Refused by the API', tone: 'danger', icon: 'error' },
  gated: { label: 'Gated', tone: 'warning', icon: 'lock' },
  unknown: { label: 'Unknown', tone: 'neutral', icon: 'help' },
  bound: { label: 'Scheduled', tone: 'info', icon: 'node' },
  schedulable: { label: 'Schedulable', tone: 'success', icon: 'check-circle' },
};

export const NEW_NODE_LOOKS: Readonly<Record<NonNullable<ExplanationReport['newNode']>['status'], Look>> = {
  coming: { tone: 'success', icon: 'clock' },
  possible: { tone: 'info', icon: 'plus' },
  'at-limit': { tone: 'warning', icon: 'alert' },
  'no-pool-matches': { tone: 'neutral', icon: 'ban' },
  unknown: { tone: 'neutral', icon: 'help' },
};

export function stateBadge({ state, node }: Pick<ExplanationReport, 'state' | 'node'>): Span {
  const { label, ...look } = STATES[state];
  return { type: 'badge', text: state === 'bound' ? `${label} on ${node}` : label, ...look };
}
