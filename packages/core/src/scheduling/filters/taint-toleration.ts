import type { Taint } from '../../model/taint.ts';
import { blockingTaints } from '../../taints/matching.ts';
import type { Blocker } from '../blocker.ts';
import { unlessEmpty, type Filter } from '../filter.ts';

export const taintToleration: Filter = {
  name: 'TaintToleration',
  prepare({ spec }) {
    const byTaints = new Map<readonly Taint[], readonly Blocker[]>();
    return {
      test({ taints }) {
        if (taints.length === 0) return undefined;
        let blockers = byTaints.get(taints);
        if (!blockers) {
          blockers = blockingTaints(spec.tolerations, taints).map((taint) => ({ type: 'taint', taint }));
          byTaints.set(taints, blockers);
        }
        return unlessEmpty(blockers);
      },
    };
  },
};
