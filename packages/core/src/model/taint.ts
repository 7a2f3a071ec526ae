export const EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'] as const;

export type Effect = (typeof EFFECTS)[number];

export interface Taint {
  readonly key: string;
  /** Absent when empty. */
  readonly value?: string;
  /** An `Effect`, unless it comes from a file that the API would refuse. */
  readonly effect: string;
  readonly timeAdded?: string;
}

/** As in the API. Empty strings are absent. */
export interface Toleration {
  readonly key?: string;
  readonly operator?: string;
  readonly value?: string;
  readonly effect?: string;
  readonly tolerationSeconds?: number;
}
