import type { View } from '../../../cluster/view.ts';
import type { Pod } from '../../../model/records.ts';
import { judgeNewNode } from '../../../providers/autoscalers/new-node.ts';
import { obstacleTo, type Obstacle } from '../obstacle.ts';
import type { Hit, Rule } from '../rule.ts';
import { culprits, secondsSince } from '../wording.ts';
import { checkedWorkloads, isDormant, nextPod, type Checked } from '../workloads.ts';

/** An autoscaler has this long to bring a node. */
const WAIT_SECONDS = 15 * 60;

interface NoPlaceHit extends Hit {
  readonly obstacle: Obstacle;
  readonly pools: string;
}

const POOL_SENTENCES: Readonly<Record<string, string>> = {
  'no-pool-matches': ' No known pool matches either.',
  'at-limit': ' Every pool that matches is at its limit.',
  unknown: ' An autoscaler whose pools cannot be read might still add a node.',
};

function isJudged(checked: Checked, pod: Pod): boolean {
  if (checked.isDaemonSet || checked.isStatic || checked.isInvalid || isDormant(checked)) return false;
  // Whatever lifts a gate may also add a selector and tolerations.
  if (pod.spec.fields.schedulingGates || pod.deleting !== undefined) return false;
  return checked.kind !== 'Pod' || pod.nodeName === undefined;
}

function hasWaited(view: View, pod: Pod): boolean {
  return (secondsSince(view, pod.unscheduled?.since ?? pod.created) ?? Infinity) >= WAIT_SECONDS;
}

export const noPlaceToRun: Rule<Checked, NoPlaceHit> = {
  id: 'no-place-to-run',
  severity: 'warning',
  summary: 'A workload that no node and no known pool would take',
  subjects: (view) => (view.nodes.length > 0 && view.isComplete('Node') ? checkedWorkloads(view) : []),
  check(checked, view) {
    const pod = nextPod(checked);
    if (!isJudged(checked, pod)) return [];
    const { workload, newest, origin } = checked;
    const isWaiting = newest !== undefined && newest.nodeName === undefined;
    const isStuck = isWaiting && hasWaited(view, newest);
    // A full cluster is ordinary churn, except to a new manifest or to a workload that has long had no pod running.
    const isNew =
      workload.podCount === 0 ? origin !== undefined && !workload.controller?.uid : pod.written !== undefined;
    const isDown =
      isStuck && workload.podGroups.every((pods) => pods.every(({ nodeName }) => nodeName === undefined));
    const obstacle = obstacleTo(view, pod, workload.controller?.template.spec?.nodeName, isNew || isDown);
    if (!obstacle) return [];
    const status = judgeNewNode(view, pod)?.status ?? '';
    if (status === 'coming' || status === 'possible' || (status === 'unknown' && isWaiting && !isStuck))
      return [];
    const pools = POOL_SENTENCES[status] ?? '';
    return [{ cause: obstacle.reason + pools, objects: [checked], obstacle, pools }];
  },
  describe(hits) {
    const [{ obstacle, pools }] = hits;
    const who = culprits(hits, 'workload');
    const message = `${who.text} ${who.verb('has', 'have')} no place to run: ${obstacle.reason}.${pools}`;
    return { message, fix: obstacle.fix, taint: obstacle.taint };
  },
};
