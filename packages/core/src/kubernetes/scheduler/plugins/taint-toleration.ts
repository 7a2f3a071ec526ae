import { memoize } from '../../../base/memoize.ts';
import type { Node } from '../../../model/records.ts';
import type { Taint } from '../../../model/taint.ts';
import { isBlocking, matchingToleration } from '../../../model/taints/matching.ts';
import type { Blocker } from '../blocker.ts';
import { MAX_SCORE, shareScorer, type Filter, type Plugin, type Score } from '../plugin.ts';

/** One for all pods, so that what is derived from it is derived once. */
const blockerOf = memoize((taint: Taint): Blocker => ({ type: 'taint', taint }));

const filter: Filter = {
  reads: { pod: ['tolerations'], nodeOnly: () => ({}) },
  prepare: ({ spec }) => ({
    test({ node: { taints } }) {
      let blockers: Blocker[] | undefined;
      for (const taint of taints)
        if (isBlocking(spec.tolerations, taint)) (blockers ??= []).push(blockerOf(taint));
      return blockers;
    },
  }),
};

/** This is all that PreferNoSchedule does: the more of them a pod does not tolerate, the lower the node's score. */
const score: Score = {
  reads: { pod: ['tolerations'] },
  weight: 3,
  prepare({ spec }, view) {
    const untolerated = ({ taints }: Node): number => {
      let count = 0;
      for (const taint of taints)
        if (taint.effect === 'PreferNoSchedule' && !matchingToleration(spec.tolerations, taint)) count++;
      return count;
    };
    const shares = shareScorer(view, untolerated);
    return {
      score(nodes, scores) {
        shares.score(nodes, scores);
        for (let at = 0; at < nodes.indexes.length; at++) scores[at] = MAX_SCORE - (scores[at] ?? 0);
      },
    };
  },
};

export const taintToleration: Plugin = { name: 'TaintToleration', filter, score };
