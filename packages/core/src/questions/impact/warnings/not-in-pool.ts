import type { Durability } from '../../../providers/pools/durability.ts';
import { aboutTaints, type PlanFacts, type Warning } from './warning.ts';

export function endsWithNode({ reverted, nextNode }: Durability): boolean {
  return !reverted && nextNode !== undefined && nextNode !== 'same';
}

export function notInPool({ changes }: PlanFacts): Warning[] {
  return aboutTaints('not-in-pool', changes, ({ durability }) =>
    endsWithNode(durability) ? `does not change the pool. ${durability.detail}` : undefined,
  );
}
