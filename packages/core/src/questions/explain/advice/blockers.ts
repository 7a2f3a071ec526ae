import { counted } from '../../../base/text/phrases.ts';
import { isShown } from '../../../cluster/audience.ts';
import { boundPodsMatching, type Blocker, type Rejection } from '../../../kubernetes/scheduler/index.ts';
import { formatAmount } from '../../../model/quantity.ts';
import type { PodAffinityTerm } from '../../../model/records.ts';
import { matchesSelector } from '../../../model/selectors/label-selector.ts';
import type { Alike } from '../../../wording/describe-blocker.ts';
import { ofOthers } from '../../../wording/names.ts';
import type { PodFacts } from '../facts.ts';
import { templateOwnerOf } from '../../../placement/template.ts';
import { usableNodes } from '../../../placement/reach.ts';

const MOST_GROUPS = 3;

function onRejection({ type, claim }: Rejection): string {
  switch (type) {
    case 'names-conflict':
      return 'Name each node in a term of its own: the entries of one term must all hold.';
    case 'claim-missing':
      return `Create claim ${claim} in the pod's namespace, or correct its name.`;
    case 'ephemeral-claim-missing':
      return `The ephemeral volume controller makes claim ${claim}. If it does not appear, look at the pod's events and the namespace's quota.`;
    case 'claim-not-owned':
      return `Delete or rename claim ${claim}, or rename the pod's volume.`;
    case 'claim-deleted':
      return `Wait until claim ${claim} is gone, then create it again.`;
    case 'claim-unbound':
      return `Look at the events of claim ${claim}: its StorageClass may be missing, or its provisioner may not be running.`;
    case 'claim-lost':
    case 'volume-missing':
      return `Restore the volume of claim ${claim}, or replace the claim.`;
    case 'device-claim-missing':
      return `Create ${claim} in the pod's namespace, or correct its name.`;
    case 'device-claim-deleted':
    case 'device-claim-full':
      return `Give the pod another claim than ${claim}, or a ResourceClaimTemplate.`;
    case 'device-class-missing':
      return `Install the driver that provides DeviceClass ${claim}, or correct deviceClassName.`;
    case 'error':
      return "Correct the claim or the pool that the error names: one such node keeps the pod off all the others. A selector can test for an attribute with 'in' or has() before it reads it.";
  }
}

function onAntiAffinity(
  { view, candidate: { subject, pod, view: rest } }: PodFacts,
  term: PodAffinityTerm,
): string {
  const { topologyKey = '', labelSelector } = term;
  const placed = boundPodsMatching(rest, pod.namespace, labelSelector).flat().length;
  // Beyond a workload's own number, a pod is only a rollout's surge.
  const replicas = matchesSelector(labelSelector, pod.labels)
    ? (templateOwnerOf(view, subject)?.replicas ?? placed + 1)
    : 0;
  const domains = new Set(usableNodes(view, pod).map(({ labels }) => labels[topologyKey])).size;
  const [one, many] =
    topologyKey === 'kubernetes.io/hostname'
      ? ['node', 'nodes']
      : [`value of ${topologyKey}`, `values of ${topologyKey}`];
  const need =
    replicas > domains
      ? `${replicas} replicas need ${counted(replicas, one, many)}`
      : `Each such pod needs a ${one} of its own`;
  return `${need}, and the pod can use ${domains}. Add another worker node, run fewer replicas, or make the anti-affinity preferred instead of required.`;
}

function onShortage(all: Alike, { resource, requested }: Extract<Blocker, { type: 'resource' }>): string {
  if (resource === 'pods') return "Add a node, or raise the kubelet's maxPods.";
  const largest = all.reduce(
    (most, each) => Math.max(most, each.type === 'resource' ? each.allocatable : 0),
    0,
  );
  if (largest === 0)
    return `Add a node that has ${resource}. If one should have it, check its device plugin.`;
  return requested > largest
    ? `The request for ${formatAmount(resource, requested)} ${resource} would not fit even on an empty one of these nodes (${formatAmount(resource, largest)}). It needs a larger node.`
    : 'Add a node, or lower the requests of pods that do not use them. The scheduler counts requests, not use.';
}

function onDevices({ why, claim, deviceClassName, tainted }: Extract<Blocker, { type: 'devices' }>): string {
  if (why === 'none')
    return `Check that the driver of ${deviceClassName} runs on the nodes that have such devices, and publishes their ResourceSlices.`;
  if (why !== 'taken')
    return `Add a node that has such devices, or loosen claim ${claim}. All of a pod's devices must be within reach of one node.`;
  return tainted.length > 0
    ? "A pod's tolerations do not apply to devices. Mend the device, or remove the DeviceTaintRule that taints it."
    : 'Add a node that has such devices, or end a pod that holds one. The scheduler preempts no pod for its devices.';
}

function onBlocker(facts: PodFacts, all: Alike): string | undefined {
  const [blocker] = all;
  switch (blocker.type) {
    case 'cordoned':
    case 'taint':
    case 'node-name':
    case 'node-selector':
    case 'node-affinity':
      return undefined;
    case 'resource':
      // A new node gets a pod of its own, and does nothing for this one.
      return facts.candidate.pod.owner?.kind === 'DaemonSet'
        ? `Lower the DaemonSet's requests, or move other pods off the node. The scheduler counts requests, not use.`
        : onShortage(all, blocker);
    case 'host-port':
      return `Only one pod on a node can hold host port ${blocker.port.port}${facts.candidate.pod.spec.fields.hostNetwork ? ', and with hostNetwork every container port is a host port' : ''}. Add a node, run fewer replicas, or use a Service instead.`;
    case 'disk-in-use':
    case 'claim-in-use':
      return 'Stop the pod that holds the volume first. For a Deployment, use the Recreate strategy.';
    case 'driver-missing':
      return `Check that the DaemonSet of ${blocker.driver} runs on those nodes, and tolerates their taints.`;
    case 'volume-limit':
      return `Add a node, or use nodes on which ${blocker.driver} can attach more volumes.`;
    case 'volume-affinity':
    case 'volume-zone':
      return `A volume cannot move. Add a node that can reach ${blocker.volume}, or restore its data into a new claim.`;
    case 'no-volume':
    case 'no-storage-capacity':
      return `Provide a volume or capacity in StorageClass ${blocker.storageClass} where the pod can run.`;
    case 'volume-missing':
      return `Restore the volume of claim ${blocker.claim}, or replace the claim.`;
    case 'spread-label':
      return `Label the nodes with ${blocker.topologyKey}, or correct the spread's topologyKey.`;
    case 'spread-skew':
      return `To keep the spread, make room where ${blocker.spread.constraint.topologyKey} has the fewest of these pods. To loosen it, raise maxSkew or use ScheduleAnyway.`;
    case 'devices':
      return onDevices(blocker);
    case 'devices-elsewhere':
      return `Claim ${blocker.claim} keeps its devices while any pod uses it. Make room where they are, or give the pod a claim of its own.`;
    case 'feature-missing':
      return `Upgrade the kubelets or turn on their feature gate ${blocker.feature}, until it shows in the node's status.declaredFeatures. Or do without ${blocker.field}.`;
    case 'pod-affinity':
      return "Start the pods that this one must be near, or check its affinity's labels, namespaces and topologyKey.";
    case 'anti-affinity':
      return onAntiAffinity(facts, blocker.term);
    case 'existing-anti-affinity':
      return facts.candidate.pod.spec.antiAffinity.length > 0
        ? undefined
        : `The rule is in the spec of ${isShown(facts.view.audience, blocker.other) ? `pod ${blocker.other.name}` : ofOthers(1, 'pod')}, not in this one. Narrow its selector, or add a node.`;
  }
}

/** What would make room on the nodes that the pod was meant for. */
export function adviseOnBlockers(facts: PodFacts): string[] {
  const { analysis, view, candidate } = facts;
  const { rejections } = analysis.judgement;
  if (analysis.feasible.length > 0 || view.nodes.length === 0) return [];
  if (rejections.length > 0) return rejections.map(onRejection);
  if (analysis.selected.length === 0 && (candidate.pod.pinnedTo ?? candidate.pod.nodeName) === undefined)
    return ['If the selector is right, add or label a node to match it.'];
  const byType = new Map<string, string | undefined>();
  for (const all of analysis.nearest.slice(0, MOST_GROUPS).flatMap(({ blockers }) => blockers))
    if (!byType.has(all[0].type)) byType.set(all[0].type, onBlocker(facts, all));
  return [...byType.values()].filter((advice) => advice !== undefined);
}
