/** The deletions that a preview shows, and that a user agrees to by confirming it. */
export interface Consent {
  /** The `refKey` of every workload that loses a pod. */
  readonly workloads: readonly string[];
  /** Those that a taint deletes, and those that the scheduler then preempts. */
  readonly pods: number;
}

/** Pods come and go between a preview and its writes. A tenth more, or two, is ordinary churn. */
export function mostPodsUnder({ pods }: Consent): number {
  return pods + Math.max(2, Math.floor(pods / 10));
}

/** Whether someone who agreed to `confirmed` has agreed to `now`. */
export function isCoveredBy(confirmed: Consent, now: Consent): boolean {
  const workloads = new Set(confirmed.workloads);
  return now.pods <= mostPodsUnder(confirmed) && now.workloads.every((key) => workloads.has(key));
}
