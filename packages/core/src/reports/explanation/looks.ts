import type { Look, Span } from '../document/document.ts';
import type { ExplanationReport } from '../schemas/explanation.ts';

type Labelled = Required<Look> & { readonly label: string };

export const STATES: Readonly<Record<ExplanationReport['state'], Labelled>> = {
  unschedulable: { label: 'Unschedulable', tone: 'danger', icon: 'ban' },
  invalid: { label: 'Refused by the API', tone: 'danger', icon: 'error' },
  failing: { label: 'Failed by the kubelet', tone: 'danger', icon: 'error' },
  gated: { label: 'Gated', tone: 'warning', icon: 'lock' },
  unknown: { label: 'Unknown', tone: 'neutral', icon: 'help' },
  bound: { label: 'Scheduled', tone: 'info', icon: 'node' },
  schedulable: { label: 'Schedulable', tone: 'success', icon: 'check-circle' },
};

export const NEW_NODE_LOOKS: Readonly<Record<NonNullable<ExplanationReport['newNode']>['status'], Look>> = {
  coming: { tone: 'success', icon: 'clock' },
  possible: { tone: 'info', icon: 'plus' },
  'launch-failed': { tone: 'danger', icon: 'error' },
  'at-limit': { tone: 'warning', icon: 'alert' },
  'no-pool-matches': { tone: 'neutral', icon: 'ban' },
  unknown: { tone: 'neutral', icon: 'help' },
};

const ROLLOUTS: Readonly<Record<NonNullable<ExplanationReport['rollout']>['outcome'], Labelled>> = {
  completes: { label: 'Completes', tone: 'success', icon: 'check-circle' },
  'waits-for-nodes': { label: 'Waits for new nodes', tone: 'info', icon: 'clock' },
  stalls: { label: 'Stalls', tone: 'danger', icon: 'ban' },
  refused: STATES.invalid,
  unknown: STATES.unknown,
};

/** The end of a rollout says more than the state of one of its pods. */
export function stateBadge({
  state,
  node,
  rollout,
}: Pick<ExplanationReport, 'state' | 'node' | 'rollout'>): Span {
  const { label, ...look } = rollout ? ROLLOUTS[rollout.outcome] : STATES[state];
  return { type: 'badge', text: state === 'bound' ? `${label} on ${node}` : label, ...look };
}
