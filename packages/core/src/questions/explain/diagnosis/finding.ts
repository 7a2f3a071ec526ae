import type { Diagnosis } from '../../../placement/cause.ts';

export const STATES = [
  'unschedulable',
  'schedulable',
  'gated',
  'bound',
  'invalid',
  'failing',
  'unknown',
] as const;

export type State = (typeof STATES)[number];

export interface Finding extends Diagnosis {
  readonly state: State;
  /** The cause lies outside the scheduler's filters, so its own advice is the whole remedy. */
  readonly isOutsideFilters?: true;
  /** Where the filters do not decide the check. */
  readonly check?: 'pass' | 'fail' | 'unknown';
}
