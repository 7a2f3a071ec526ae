import type { ExplanationReport } from '../schemas/explanation.ts';

/** A rollout's end comes first. What stops it has the summary in it already. */
export function leadOf({ summary, details, rollout }: ExplanationReport): string[] {
  if (!rollout) return [summary, ...details];
  return [rollout.detail, ...(rollout.detail.includes(summary) ? [] : [summary]), ...details];
}
