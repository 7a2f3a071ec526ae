import type { Taint, Toleration } from '../taint.ts';
import { matchingToleration } from './matching.ts';

export type EvictionDelay =
  | { readonly type: 'never' }
  /** The pod is deleted at once, whatever timer is running. */
  | { readonly type: 'untolerated'; readonly taint: Taint }
  /** A timer starts, unless one is running. Zero seconds is still a timer. */
  | { readonly type: 'timed'; readonly taint: Taint; readonly seconds: number };

/** The controller takes the largest int64 for no limit. */
const UNLIMITED = 2 ** 63;

const NEVER: EvictionDelay = { type: 'never' };

/** What the taint-eviction controller does to a pod on a node with these taints. */
export function evictionDelay(tolerations: readonly Toleration[], taints: readonly Taint[]): EvictionDelay {
  let delay = NEVER;
  for (const taint of taints) {
    if (taint.effect !== 'NoExecute') continue;
    const toleration = matchingToleration(tolerations, taint);
    if (!toleration) return { type: 'untolerated', taint };
    const seconds = Math.max(0, toleration.tolerationSeconds ?? UNLIMITED);
    if (seconds >= UNLIMITED) continue;
    if (delay.type !== 'timed' || seconds < delay.seconds) delay = { type: 'timed', taint, seconds };
  }
  return delay;
}
