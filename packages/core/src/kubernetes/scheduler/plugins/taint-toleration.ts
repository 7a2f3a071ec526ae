import { memoize } from '../../../base/memoize.ts';
import type { Taint } from '../../../model/taint.ts';
import { isBlocking } from '../../../model/taints/matching.ts';
import type { Blocker } from '../blocker.ts';
import type { Filter } from '../filter.ts';

/** One for all pods, so that what is derived from it is derived once. */
const blockerOf = memoize((taint: Taint): Blocker => ({ type: 'taint', taint }));

export const taintToleration: Filter = {
  name: 'TaintToleration',
  prepare: ({ spec }) => ({
    test({ taints }) {
      let blockers: Blocker[] | undefined;
      for (const taint of taints)
        if (isBlocking(spec.tolerations, taint)) (blockers ??= []).push(blockerOf(taint));
      return blockers;
    },
  }),
};
