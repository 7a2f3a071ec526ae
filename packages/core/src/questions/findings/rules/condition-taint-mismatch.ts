import { parseTime } from '../../../cluster/projection/project-meta.ts';
import type { View } from '../../../cluster/view.ts';
import { conditionOf, type Node } from '../../../model/records.ts';
import type { Taint } from '../../../model/taint.ts';
import { taintId } from '../../../model/taints/identity.ts';
import {
  conditionBehind,
  controllerTaintsFor,
  isBeingDeleted,
  mirroredCondition,
  taintAge,
} from '../../../providers/catalogue/index.ts';
import { rateLimitOn } from '../eviction-rate.ts';
import type { Hit, Rule } from '../rule.ts';
import { allNodes, taintHits } from '../taint-hits.ts';
import { culprits, duration, secondsSince } from '../wording.ts';

const WAIT_SECONDS = 5 * 60;

interface MismatchHit extends Hit {
  readonly taint: Taint;
  readonly seconds: number | undefined;
  readonly isMissing: boolean;
  readonly rateLimit?: string;
}

function missingTaints(node: Node, view: View): MismatchHit[] {
  const seconds = secondsSince(
    view,
    parseTime(conditionOf(node, 'Ready')?.lastTransitionTime) ?? node.created,
  );
  return controllerTaintsFor(node)
    .filter(
      (taint) =>
        taint.effect === 'NoExecute' && !node.taints.some((held) => taintId(held) === taintId(taint)),
    )
    .map((taint) => {
      const rateLimit = rateLimitOn(view, node, seconds);
      return {
        cause: `lacks ${taint.key} ${rateLimit}`,
        objects: [node],
        taint,
        seconds,
        isMissing: true,
        rateLimit,
      };
    });
}

/** The mismatch is as old as the later of the taint and the condition's last change. */
function strayTaints(node: Node, view: View): MismatchHit[] {
  return taintHits(
    node,
    (taint) => mirroredCondition(taint) !== undefined && !conditionBehind(node, taint),
  ).map((hit) => {
    const age = taintAge(view, node, hit.taint);
    const changed = parseTime(
      conditionOf(node, mirroredCondition(hit.taint)?.type ?? '')?.lastTransitionTime,
    );
    const added = age?.isLowerBound && changed !== undefined ? undefined : age?.since;
    const times = [changed, added].filter((time) => time !== undefined);
    return {
      ...hit,
      isMissing: false,
      seconds: secondsSince(view, times.length > 0 ? Math.max(...times) : undefined),
    };
  });
}

export const conditionTaintMismatch: Rule<Node, MismatchHit> = {
  id: 'condition-taint-mismatch',
  severity: 'warning',
  summary: 'A failed node that lacks its NoExecute taint, or a condition taint with no condition',
  subjects: allNodes,
  check(node, view) {
    const isNew = (secondsSince(view, node.created) ?? Infinity) < WAIT_SECONDS;
    if (node.conditions.length === 0 || isNew || isBeingDeleted(node)) return [];
    const hits = [...missingTaints(node, view), ...strayTaints(node, view)];
    return hits.filter(({ seconds = Infinity }) => seconds >= WAIT_SECONDS);
  },
  describe(hits) {
    const [{ taint, isMissing, rateLimit }] = hits;
    const who = culprits(hits, 'node');
    const { type, status } = mirroredCondition(taint) ?? {};
    const has = who.verb('has', 'have');
    if (!isMissing) {
      return {
        taint,
        message: `${who.text} ${has} had the taint ${taintId(taint)} without the condition ${type}=${status} ${duration(hits)}.`,
        fix: 'The node controller should have removed it. Check that kube-controller-manager is running, and that nothing else sets the taint.',
      };
    }
    return {
      message: `${who.text} ${has} had Ready=${status} ${duration(hits)} without the taint ${taintId(taint)}, so pods there are not moved.${rateLimit ? ` The node controller's rate limit explains it: ${rateLimit}.` : ''}`,
      fix: rateLimit
        ? 'Look for one cause of the failures, such as the network or the zone. Drain a node to move its pods sooner.'
        : 'Check that kube-controller-manager is running, and repair or drain the node.',
    };
  },
};
