import type { Screen } from '../state/location.ts';

export const SCREEN_NAMES: Readonly<Record<Screen, string>> = {
  matrix: 'Matrix',
  taints: 'Taints',
  pending: 'Pending',
  findings: 'Findings',
  timeline: 'Timeline',
};
