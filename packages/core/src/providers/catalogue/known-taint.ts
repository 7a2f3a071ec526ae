import type { Effect } from '../../model/taint.ts';

export const TAINT_CATEGORIES = [
  /** Mirrors a node condition. A kind of fault. */
  'condition',
  'fault',
  'start-up',
  /** The node is about to go. */
  'termination',
  'cordon',
  /** A passing note by an autoscaler or a rollout, on a node that may yet stay. */
  'autoscaler',
  'control-plane',
  /** Keeps a pool for some workloads. */
  'reserved',
  /** Not in the catalogue. */
  'custom',
] as const;

export type TaintCategory = (typeof TAINT_CATEGORIES)[number];

/** Whether a removal by hand is undone on the same node. */
export const REVERTED = ['yes', 'no', 'depends', 'unknown'] as const;

/** What clears a start-up taint. */
export interface Agent {
  readonly name: string;
  /** `node`: a DaemonSet's pod on the tainted node. `cluster`: a controller, which may run outside the cluster. */
  readonly scope: 'node' | 'cluster';
  /** Matches its workload's name, or the `k8s-app`, `app` or `app.kubernetes.io/name` label of its pods. */
  readonly pattern: RegExp;
}

export interface KnownTaint {
  /** May start or end with `*`, which stands for any text. */
  readonly key: string;
  /** The usual value. It plays no part in a lookup, unless `onlyThisValue` is set. */
  readonly value?: string;
  readonly onlyThisValue?: true;
  /** The usual effects, commonest first. They play no part in a lookup. */
  readonly effects: readonly Effect[];
  readonly category: Exclude<TaintCategory, 'custom'>;
  readonly meaning: string;
  /** Reads in the middle of a sentence: `the node controller`. */
  readonly owner: string;
  readonly reverted: (typeof REVERTED)[number];
  /** What a removal by hand leads to. */
  readonly onRemoval: string;
  readonly remedy: string;
  /** What no primary source has confirmed. */
  readonly unverified?: string;
  readonly agent?: Agent;
  /** The platform depends on it: tolerate it, never remove it. */
  readonly system?: true;
}
