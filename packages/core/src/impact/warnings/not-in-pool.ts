import type { Lasting } from '../../pools/lasting.ts';
import { aboutTaints, type PlanFacts, type Warning } from './warning.ts';

export function endsWithNode({ reverted, nextNode }: Lasting): boolean {
  return !reverted && nextNode !== undefined && nextNode !== 'same';
}

export function notInPool({ changes }: PlanFacts): Warning[] {
  return aboutTaints('not-in-pool', changes, ({ lasting }) =>
    endsWithNode(lasting) ? `does not change the pool. ${lasting.detail}` : undefined,
  );
}
