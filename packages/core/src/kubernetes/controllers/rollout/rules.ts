import type { Pod } from '../../../model/records.ts';

/** A StatefulSet's ordinal, or a DaemonSet's node. Other controllers do not tell their pods apart. */
export type Slot = number | string | undefined;

/** A pod that a controller wants made. */
export interface Order {
  /** From the template that is being rolled out, and not from the one before. */
  readonly isUpdated: boolean;
  readonly slot: Slot;
}

export interface Replica extends Order {
  /** As it is now: it has a node once it is scheduled. */
  readonly pod: Pod;
}

/** The pods that a workload has at one moment. */
export interface Replicas {
  all(): readonly Replica[];
  at(slot: Slot): readonly Replica[];
}

export interface Moves {
  readonly create: readonly Order[];
  readonly remove: readonly Replica[];
}

/** One controller's decisions, for one play of one rollout. */
export interface RolloutRules {
  /** The pods that are ready when it is complete. */
  readonly wanted: number;
  /** One sync. A pod that admission refused is asked for again by the next. */
  sync(replicas: Replicas): Moves;
  /** Whether a pod may stay as it is when the rollout is complete. */
  isFinal(replica: Replica): boolean;
}

export const NO_MOVES: Moves = { create: [], remove: [] };

export function isReady({ pod }: Replica): boolean {
  return pod.ready && pod.nodeName !== undefined;
}

/** A count, or a percentage of `total`. */
export function scaled(value: number | string, total: number, round: (share: number) => number): number {
  return typeof value === 'number' ? value : round(((Number.parseInt(value, 10) || 0) * total) / 100);
}
