import type { View } from '../../cluster/view.ts';
import type { WhatIf } from '../../simulation/scenario.ts';
import type { PoolPair } from './pool-pairs.ts';

/** Two states of a cluster, and the scenario that leads from the one to the other. */
export interface Comparison {
  readonly type: 'laid-over' | 'two-sources';
  readonly before: View;
  /** Its nodes have the taints that their pools' definitions will give them. */
  readonly after: View;
  readonly pools: readonly PoolPair[];
  /** What the scenario is played on. */
  readonly start: View;
  readonly scenario: WhatIf;
  /** What could not be judged, and may hide a failure. */
  readonly doubts: readonly string[];
  /** What was left out, and cannot. */
  readonly notes: readonly string[];
}
