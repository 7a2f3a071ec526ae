import type { View } from '../../../cluster/view.ts';
import { asScheduled } from '../../../kubernetes/admission/admit.ts';
import { changedPod } from '../../../model/layout.ts';
import type { Pod } from '../../../model/records.ts';
import type { Taint } from '../../../model/taint.ts';
import { Analysis } from '../../../placement/analysis.ts';
import { mainBlocker } from '../../../placement/blocked.ts';
import type { CauseType, Diagnosis } from '../../../placement/cause.ts';
import { unplacedDiagnosis } from '../../../placement/root-cause.ts';
import { isTransient } from '../../../providers/catalogue/index.ts';
import { judgeNewNode } from '../../../providers/autoscalers/new-node.ts';
import { queueNameOf } from '../../../providers/platforms/kueue.ts';
import { hasNoPlace } from '../no-place.ts';
import type { Hit, Rule } from '../rule.ts';
import { culprits, secondsSince } from '../wording.ts';
import { checkedWorkloads, isDormant, nextPod, type Checked } from '../workloads.ts';

/** An autoscaler has this long to bring a node. */
const WAIT_SECONDS = 15 * 60;

interface NoPlaceHit extends Hit {
  readonly diagnosis: Diagnosis;
  readonly taint: Taint | undefined;
  readonly pools: string;
}

const SEE_MORE = 'The Pending screen, or taintmap explain, shows every blocker and checked fixes.';

const FIXES: Readonly<Partial<Record<CauseType, string>>> = {
  selector: 'Correct the selection, or add such a node.',
  resources: 'Add a node that has the room, or ask for less.',
};

const POOL_SENTENCES: Readonly<Record<string, string>> = {
  'no-pool-matches': ' No known pool matches either.',
  'launch-failed': ' The pool that matches is failing to launch nodes.',
  'at-limit': ' Every pool that matches is at its limit.',
  unknown: ' An autoscaler might still add a node, but that cannot be told.',
};

function isJudged(checked: Checked, pod: Pod): boolean {
  if (checked.isDaemonSet || checked.isStatic || checked.isInvalid || isDormant(checked)) return false;
  // Kueue, or whatever else lifts a gate, may also add a selector and tolerations.
  if (queueNameOf(checked.workload.controller ?? pod) !== undefined) return false;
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
    const nodeName = workload.controller?.template.spec?.nodeName;
    if (!hasNoPlace(view, pod, nodeName, isNew || isDown)) return [];
    const status = judgeNewNode(view, pod)?.status ?? '';
    if (status === 'coming' || status === 'possible' || (status === 'unknown' && isWaiting && !isStuck))
      return [];
    const pools = POOL_SENTENCES[status] ?? '';
    const analysis = new Analysis({ view, pod: asScheduled(changedPod(pod, { nodeName })) });
    const diagnosis = unplacedDiagnosis(analysis, isWaiting ? newest : undefined);
    const { cause, summary, advice } = diagnosis;
    const blocker = mainBlocker(view, analysis.nearest);
    const taint = blocker?.type === 'taint' && !isTransient(view, blocker.taint) ? blocker.taint : undefined;
    // Most summaries hold amounts and names of pods, which change while the cause stays.
    const key = advice || cause.type === 'selector' ? summary : cause.title;
    return [{ cause: key + pools, objects: [checked], diagnosis, taint, pools }];
  },
  describe(hits) {
    const [{ diagnosis, taint, pools }] = hits;
    const { cause, summary, advice } = diagnosis;
    const who = culprits(hits, 'workload');
    const isShared = hits.every((hit) => hit.diagnosis.summary === summary);
    const whose = isShared ? '' : `For ${culprits(hits.slice(0, 1), 'workload').text}: `;
    const fix = taint
      ? 'Tolerate that taint if its pool is meant, or add a node without it.'
      : FIXES[cause.type];
    return {
      message: `${who.text} ${who.verb('has', 'have')} no place to run. ${whose}${summary}${pools}`,
      fix: [advice?.[0] ?? fix, SEE_MORE].filter(Boolean).join(' '),
      taint,
    };
  },
};
