import type { ObjectRef } from '../../model/object.ts';

/** `routine` is the daily churn of conditions and autoscalers. Each kind is capped alone, so none pushes out another. */
export const ACTORS = ['person', 'program', 'routine'] as const;

export type Actor = (typeof ACTORS)[number];

/** Milliseconds since the epoch, as is every time here. */
export interface Period {
  readonly from: number;
  readonly to: number;
}

interface Timed {
  readonly time: number;
  readonly actor: Actor;
}

export interface OwnEdit {
  readonly id: string;
  readonly user: string;
  readonly reason: string;
}

/** One change to one node's taints or cordon. */
export interface NodeWrite extends Timed {
  readonly type: 'write';
  readonly node: string;
  readonly uid: string;
  readonly pool?: string;
  /** The node's `resourceVersion`, which orders what several servers saw, and tells when they saw the same. */
  readonly version?: number;
  readonly manager?: string;
  /** In the form of `stateOf`. Equal where all that is known is that the list was written. */
  readonly before: string;
  readonly after: string;
  readonly event?: 'joined' | 'left';
  /** It is the sum of what happened in this gap, and the manager is the last writer. */
  readonly within?: Period;
  /** Pieced together on first sight of the node. */
  readonly isInferred?: boolean;
  /** From the edit history, and never stored here. */
  readonly edit?: OwnEdit;
}

export interface Deletion extends Timed {
  readonly type: 'deletion';
  readonly cause: 'taint' | 'preemption';
  readonly namespace: string;
  readonly name: string;
  /** An event may tell none of these three. */
  readonly uid?: string;
  readonly node?: string;
  readonly workload?: ObjectRef;
  /** In kubectl's form. */
  readonly taint?: string;
  /** The workload whose pod it made room for. */
  readonly by?: ObjectRef;
  readonly isInferred?: boolean;
}

/** A workload that lost pods has all its replicas ready again. */
export interface Recovery extends Timed {
  readonly type: 'recovery';
  readonly workload: ObjectRef;
}

/** How many pods wait for a node, from this time on. */
export interface PendingCount extends Timed {
  readonly type: 'pending';
  readonly pods: number;
}

export type TimelineRecord = NodeWrite | Deletion | Recovery | PendingCount;

/** A write of the edit history. One that got no answer counts only if it was also seen. */
export type OwnWrite = NodeWrite & { readonly edit: OwnEdit; readonly isConfirmed: boolean };

export interface Log {
  /** In no set order, and perhaps with the same event from several servers. */
  readonly records: readonly TimelineRecord[];
  /** Oldest first. */
  readonly own: readonly OwnWrite[];
}

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
/** The API keeps whole seconds, and two machines' clocks differ. */
export const SLACK_MS = 3000;

export function byTime(a: { readonly time: number }, b: { readonly time: number }): number {
  return a.time - b.time;
}
