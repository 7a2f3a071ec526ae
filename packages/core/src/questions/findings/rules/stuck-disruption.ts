import type { View } from '../../../cluster/view.ts';
import type { Node } from '../../../model/records.ts';
import type { Taint } from '../../../model/taint.ts';
import { classOfTaint, formatTaint } from '../../../model/taints/identity.ts';
import { knownTaint, taintAge } from '../../../providers/catalogue/index.ts';
import type { Rule } from '../rule.ts';
import { allNodes, taintHits, type TaintHit } from '../taint-hits.ts';
import { culprits, duration, secondsSince } from '../wording.ts';

const WAIT_SECONDS = 30 * 60;

const REMOVAL_KEYS = new Set([
  'ToBeDeletedByClusterAutoscaler',
  'karpenter.sh/disrupted',
  'karpenter.sh/disruption',
]);

interface DisruptionHit extends TaintHit {
  readonly seconds: number | undefined;
}

/** Karpenter's taint has no time, but it is there by the time that the node's deletion starts. */
function ageOf(view: View, node: Node, taint: Taint): number | undefined {
  const age = taintAge(view, node, taint);
  const deleting = secondsSince(view, node.deleting);
  return age && !age.isLowerBound ? age.seconds : (deleting ?? age?.seconds);
}

export const stuckDisruption: Rule<Node, DisruptionHit> = {
  id: 'stuck-disruption',
  severity: 'warning',
  summary: "An autoscaler's removal taint that has lingered",
  subjects: allNodes,
  check: (node, view) =>
    taintHits(node, ({ key }) => REMOVAL_KEYS.has(key)).flatMap((hit) => {
      const seconds = ageOf(view, node, hit.taint);
      if ((seconds ?? secondsSince(view, node.created) ?? Infinity) < WAIT_SECONDS) return [];
      return { ...hit, cause: `${hit.cause} ${seconds === undefined}`, seconds };
    }),
  describe(hits) {
    const [{ seconds }] = hits;
    const taint = classOfTaint(hits[0].taint);
    const who = culprits(hits, 'node');
    const owner = knownTaint(taint)?.owner ?? 'the autoscaler';
    const has = `${who.text} ${who.verb('has', 'have')}`;
    return {
      taint,
      // It may be a scale-down that began a moment ago.
      severity: seconds === undefined ? 'info' : undefined,
      message:
        seconds === undefined
          ? `${has} the removal taint ${formatTaint(taint)}. Its age is unknown, so the removal may be under way or stuck.`
          : `${has} had the removal taint ${formatTaint(taint)} ${duration(hits)}, and ${who.verb('takes', 'take')} no new pods.`,
      fix: `Look for a pod that cannot be evicted, because of a disruption budget or an annotation, and check that ${owner} is running. Leave the taint for it to clear.`,
    };
  },
};
