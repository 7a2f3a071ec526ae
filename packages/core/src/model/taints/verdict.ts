import type { Taint, Toleration } from '../taint.ts';
import { evictionDelay } from './eviction-delay.ts';
import { matchingToleration } from './matching.ts';

/** Worst first: the first that applies is the verdict. */
export const VERDICTS = ['evicted', 'blocked', 'timed', 'avoided', 'tolerated', 'untainted'] as const;

export type Verdict = (typeof VERDICTS)[number];

export interface TaintVerdict {
  readonly verdict: Verdict;
  /** Only with `timed`. */
  readonly seconds?: number;
}

export function verdictOf(tolerations: readonly Toleration[], taints: readonly Taint[]): TaintVerdict {
  if (taints.length === 0) return { verdict: 'untainted' };
  const hasUntolerated = (effect: string): boolean =>
    taints.some((taint) => taint.effect === effect && !matchingToleration(tolerations, taint));
  const delay = evictionDelay(tolerations, taints);
  if (delay.type === 'untolerated') return { verdict: 'evicted' };
  if (hasUntolerated('NoSchedule')) return { verdict: 'blocked' };
  if (delay.type === 'timed') return { verdict: 'timed', seconds: delay.seconds };
  return { verdict: hasUntolerated('PreferNoSchedule') ? 'avoided' : 'tolerated' };
}
