import type { Resources } from '../../model/quantity.ts';
import type { Node } from '../../model/records.ts';

/** A node that a pool could make. */
export interface Model {
  readonly node: Node;
  /** What it counts as against the pool's limits. */
  readonly capacity: Resources;
}

/** What a pool can still add for one pod. */
export interface Supply {
  /** What its limits leave. The number of nodes is the resource `nodes`. */
  readonly left: Resources;
  /** Whether it would choose a smaller instance to stay within them. */
  readonly canShrink: boolean;
  /** One for each zone. */
  readonly models: readonly Model[];
}

/** Whether one NodePool or node group would make a node for a pod. */
export interface PoolVerdict {
  readonly by: 'Karpenter' | 'cluster-autoscaler';
  /** `NodePool main`. No two have the same. */
  readonly title: string;
  /** Of its pool. */
  readonly name: string;
  readonly status: 'possible' | 'unknown' | 'launch-failed' | 'at-limit' | 'no-pool-matches';
  /** Clauses about the pool. Empty when it is `possible`. */
  readonly reasons: readonly string[];
  /** It lacks the labels or the devices that the pod asks for, so the pod was not meant for it. */
  readonly isElsewhere?: boolean;
  /** A sentence on what to change. */
  readonly remedy?: string;
  /** Only where it is `possible`. */
  readonly supply?: () => Supply;
}
