import { groupsOf } from '../../../base/grouping.ts';
import { formatSeconds } from '../../../base/text/phrases.ts';
import { byWorkload } from '../../../cluster/by-workload.ts';
import { isMirrorPod } from '../../../kubernetes/controllers/successor.ts';
import type { Node, Pod } from '../../../model/records.ts';
import { evictionDelay } from '../../../model/taints/eviction-delay.ts';
import { formatTaint } from '../../../model/taints/identity.ts';
import { passesTaints } from '../../../model/taints/matching.ts';
import { namesFor } from '../../../wording/names.ts';
import type { PlanFacts, Warning } from './warning.ts';

interface Landing {
  readonly pod: Pod;
  readonly node: Node;
}

/** Where a pod that will be made again could land on a node that the plan changes. */
function landingsOf({ changes, replicas }: PlanFacts): Landing[] {
  const changed = new Map(changes.map(({ settled }) => [settled.name, settled]));
  const landings: Landing[] = [];
  for (const { first, pod, state } of replicas.values()) {
    if (state === 'gone' || !pod.owner || isMirrorPod(pod)) continue;
    const [own, next] = [changed.get(first.nodeName ?? ''), changed.get(pod.nodeName ?? '')];
    // The scheduler does not read tolerationSeconds, and the pod has just left room on its own node.
    if (own && own !== next && passesTaints(pod.spec.tolerations, own.taints))
      landings.push({ pod, node: own });
    if (next) landings.push({ pod, node: next });
  }
  return landings;
}

export function evictionLoop(facts: PlanFacts): Warning[] {
  const loops = landingsOf(facts).flatMap(({ pod, node }) => {
    const delay = evictionDelay(pod.spec.tolerations, node.taints);
    return delay.type === 'never' ? [] : [{ pod, delay }];
  });
  return groupsOf(loops, ({ delay }) => `${delay.type} ${formatTaint(delay.taint)}`).map((group) => {
    const [{ delay }] = group;
    const objects = byWorkload(facts.view, group).map(({ workload }) => workload);
    const shortest = group.reduce(
      (least, each) => Math.min(least, each.delay.type === 'timed' ? each.delay.seconds : 0),
      Infinity,
    );
    const cause =
      delay.type === 'timed'
        ? `They tolerate it for as little as ${formatSeconds(shortest)}, and the scheduler ignores that limit. The first toleration that matches counts, so remove the timed one or put an unlimited one before it; appending one does nothing.`
        : 'Their template names the node, which bypasses the scheduler.';
    const message = `Pods of ${namesFor(facts.view.audience, objects, 'workload')} can be deleted and placed on ${formatTaint(delay.taint)} again and again. ${cause}`;
    return { code: 'eviction-loop', message, objects };
  });
}
