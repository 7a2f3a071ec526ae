import { groupsOf, type Group } from '../base/grouping.ts';
import { counted, listed } from '../base/text/phrases.ts';
import { MOST_FAILED_PODS } from '../cluster/failed-pods.ts';
import { quotedOfOwn } from '../cluster/foreign-text.ts';
import type { View } from '../cluster/view.ts';
import { isFinished, topOwnerOf } from '../cluster/workloads.ts';
import { refKey, type ObjectRef } from '../model/object.ts';
import type { FailedPod } from '../model/records.ts';
import { sentence } from '../wording/names.ts';
import type { Diagnosis } from './cause.ts';
import { templateOwnerOf } from './template.ts';

const HOUR = 60 * 60_000;
/** So many failed pods are no accident. */
const LOOP_PODS = 3;

/** A workload whose new pods a kubelet keeps rejecting or evicting. */
export interface FailureLoop {
  readonly workload: ObjectRef;
  /** Newest first. */
  readonly pods: Group<FailedPod>;
}

/** Replacements have failed too, at a pace by which the pods of today are not yet safe. */
function isSlowLoop(view: View, pods: readonly FailedPod[], replicas: number): boolean {
  if (pods.length < Math.max(LOOP_PODS, replicas + 1)) return false;
  const [newest = 0, oldest = 0] = [pods[0]?.created, pods.at(-1)?.created];
  const lifetime = (replicas * (newest - oldest)) / (pods.length - 1);
  return lifetime <= 12 * HOUR && view.now - newest <= 3 * lifetime;
}

/** Failed pods stay until they are collected, long after their owner has recovered. */
function isLoop(view: View, key: string, pods: readonly FailedPod[]): boolean {
  const owner = view.controllers.get(key);
  const { kind, deleting, suspended, replicas = 1 } = owner ?? { kind: pods[0]?.owner?.kind };
  if (!kind || deleting !== undefined || suspended || replicas === 0 || (owner && isFinished(owner)))
    return false;
  const recent = pods.filter(({ created = 0 }) => view.now - created <= HOUR);
  if (recent.length >= LOOP_PODS || isSlowLoop(view, pods, replicas)) return true;
  const alive = view.podIndexes.byOwner.get(key);
  if (kind === 'DaemonSet')
    return pods.some(
      ({ nodeName }) => view.node(nodeName ?? '') && !alive.some((pod) => pod.nodeName === nodeName),
    );
  const isLatest = alive.every(({ created = 0 }) => created <= (pods[0]?.created ?? 0));
  const isShort = alive.length < (kind === 'Job' ? 1 : replicas);
  // An owner that cannot create pods is short for that reason.
  return isShort && isLatest && (owner ? owner.conditions.length === 0 : recent.length > 0);
}

function findLoops(view: View): ReadonlyMap<string, FailureLoop> {
  const loops = new Map<string, FailureLoop>();
  for (const [key, [newest, ...older]] of view.failedPods) {
    if (!newest || !isLoop(view, key, [newest, ...older])) continue;
    const workload = topOwnerOf(view, newest);
    const known = loops.get(refKey(workload));
    if (!known || (known.pods[0].created ?? 0) < (newest.created ?? 0))
      loops.set(refKey(workload), { workload, pods: [newest, ...older] });
  }
  return loops;
}

/** By the `refKey` of the workload. */
export function failureLoops(view: View): ReadonlyMap<string, FailureLoop> {
  return view.common.memo(findLoops);
}

/** Each is tried on `REASON: MESSAGE`. */
const REMEDIES: readonly (readonly [RegExp, string])[] = [
  [
    /^Evicted.*(ephemeral.*(limit|exceeds)|EmptyDir)/i,
    'The pod writes more than its own limit allows. Raise its ephemeral-storage limit or the sizeLimit of its emptyDir, or write less.',
  ],
  [
    /^Evicted.*had condition/,
    "The pod tolerates the taint of the node's pressure, so it is sent there again. Relieve the node, and unless it is a DaemonSet, take out that toleration.",
  ],
  [
    /^Evicted/,
    'The node runs short, and evicts first the pods that use more than they request. Request what the pod really uses.',
  ],
  [
    /^PodOSNotSupported/,
    'The scheduler does not look at spec.os. Select the same system with the label kubernetes.io/os.',
  ],
  [
    /^UnexpectedAdmissionError/,
    'Check the device plugin on that node, and cordon the node meanwhile: it offers devices that it cannot hand out.',
  ],
  [
    /^(TopologyAffinity|SMTAlignment)Error/,
    "The scheduler does not know the kubelet's CPU and topology policies. Request what one NUMA node holds, in whole cores, or relax the policy.",
  ],
  [
    /^(SysctlForbidden|AppArmor)/,
    "Steer the pod to nodes that allow its security settings, or change those in the pod's securityContext.",
  ],
  [
    /^(OutOf|NodeAffinity|NodePorts)/,
    'The scheduler and the kubelet disagree about that node. Look there for static pods, pods of another scheduler, and labels or devices that come late after a restart.',
  ],
];

/** Why these pods of one owner failed, by their commonest reason. */
export function failureDiagnosis(view: View, pods: Group<FailedPod>): Diagnosis {
  const [alike = pods] = groupsOf(pods, ({ failure }) => failure.reason).toSorted(
    (a, b) => b.length - a.length,
  );
  const [newest] = alike;
  const { reason, message } = newest.failure;
  const said = [reason, message?.trim().replace(/\.$/, '')].filter(Boolean).join(': ');
  const isEviction = reason === 'Evicted' && !said.includes('had condition');
  const nodes = [...new Set(alike.flatMap(({ nodeName }) => nodeName ?? []))].toSorted();
  const named = isEviction ? undefined : templateOwnerOf(view, newest)?.template.spec?.nodeName;
  const [does, did] = isEviction ? ['evicts', 'evicted'] : ['rejects', 'rejected'];
  const what = pods.length > 1 ? `${does} each new pod` : `${did} ${newest.name}`;
  const why = `${named === undefined ? '' : ', because nodeName in the template skips the scheduler'} (${quotedOfOwn(view, said)})`;
  const count = `${pods.length < MOST_FAILED_PODS ? '' : 'At least '}${counted(pods.length, 'pod has', 'pods have')} failed`;
  const remedy =
    named === undefined
      ? REMEDIES.find(([pattern]) => pattern.test(said))?.[1]
      : `Remove nodeName from the template, so that the scheduler finds a node with room. If the pod must run on ${named}, select it by kubernetes.io/hostname: it then waits, and does not fail.`;
  return {
    cause: { type: 'kubelet', title: `${isEviction ? 'Evicted' : 'Rejected'} by the kubelet` },
    summary: sentence(`the kubelet of ${listed(nodes) || 'its node'} ${what}${why}`),
    details: pods.length > 1 ? [`${count}, and the controller replaces each, so none stays Pending.`] : [],
    advice: [remedy ?? "Mend what the kubelet names, in the pod's template or on the node."],
  };
}
