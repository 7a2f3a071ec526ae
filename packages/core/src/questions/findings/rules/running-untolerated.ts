import { counted } from '../../../base/text/phrases.ts';
import type { Taint } from '../../../model/taint.ts';
import { formatTaint } from '../../../model/taints/identity.ts';
import { isBlocking, matchingToleration } from '../../../model/taints/matching.ts';
import { narrowestToleration } from '../../../model/taints/near-miss.ts';
import { isGuard } from '../../../providers/catalogue/index.ts';
import { standingTaints } from '../permanent-groups.ts';
import type { Hit, Rule } from '../rule.ts';
import { asYaml, culprits } from '../wording.ts';
import { checkedWorkloads, type Checked } from '../workloads.ts';

interface UntoleratedHit extends Hit {
  readonly taint: Taint;
}

/** A replacement comes from today's template, and one with a `nodeName` skips the scheduler. */
function replacementReturns({ workload, pod }: Checked, taint: Taint): boolean {
  if (!workload.controller) return false;
  const skipsScheduler = pod.nodeName !== undefined && taint.effect === 'NoSchedule';
  return skipsScheduler || matchingToleration(pod.spec.tolerations, taint) !== undefined;
}

export const runningUntolerated: Rule<Checked, UntoleratedHit> = {
  id: 'running-untolerated',
  severity: 'warning',
  summary: 'Pods that could not return to the node where they run',
  subjects: checkedWorkloads,
  check(checked, view) {
    const tainted = standingTaints(view);
    if (checked.isStatic || tainted.size === 0) return [];
    const hits: UntoleratedHit[] = [];
    for (const pods of checked.workload.podGroups) {
      for (const pod of pods) {
        const place = pod.deleting === undefined ? tainted.get(pod.nodeName ?? '') : undefined;
        if (!place) continue;
        for (const taint of place.taints) {
          if (isBlocking(pod.spec.tolerations, taint) && !replacementReturns(checked, taint))
            hits.push({ cause: formatTaint(taint), objects: [checked, pod, place.node], taint });
        }
      }
    }
    return hits;
  },
  describe(hits, view) {
    const [{ taint }] = hits;
    const isOne = hits.length === 1;
    const who = culprits(hits, 'workload');
    const pods =
      isOne && hits[0].objects[0]?.kind === 'Pod'
        ? who.text
        : `${counted(hits.length, 'pod')} of ${who.text}`;
    const outcome =
      taint.effect === 'NoExecute'
        ? 'Such pods are deleted as soon as the taint-eviction controller sees them.'
        : 'After a restart or a rollout, the replacements cannot return there.';
    return {
      taint,
      message: `${pods} ${isOne ? 'runs on a node' : 'run on nodes'} with ${formatTaint(taint)} and ${isOne ? 'does' : 'do'} not tolerate it. ${outcome}`,
      fix: isGuard(view, taint)
        ? 'Drain the node and repair it.'
        : `If they belong there, tolerate ${asYaml(narrowestToleration(taint))}. If not, check that they fit elsewhere, and restart them.`,
    };
  },
};
