import type { View } from '../../cluster/view.ts';
import type { Meta } from '../../model/object.ts';
import { formatAmount, parseAmount } from '../../model/quantity.ts';
import { isController, type Controller, type Plain, type Pod } from '../../model/records.ts';
import { satisfies } from '../../model/selectors/label-selector.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import { blockingTaints } from '../../model/taints/matching.ts';

const QUEUE_LABEL = 'kueue.x-k8s.io/queue-name';
const GATE = 'kueue.x-k8s.io/admission';

type ClusterQueue = Plain<'ClusterQueue'>;
type ResourceGroup = NonNullable<NonNullable<ClusterQueue['spec']>['resourceGroups']>[number];
type FlavorQuotas = NonNullable<ResourceGroup['flavors']>[number];

/** Why Kueue will not admit a workload, however long it waits. */
export interface QueueFault {
  /** A clause. */
  readonly cause: string;
  readonly remedy: string;
}

export function queueNameOf({ labels }: Meta): string | undefined {
  return labels[QUEUE_LABEL];
}

/** Kueue suspends a job, and gates a pod, until it has quota for it. */
export function isHeldByKueue(subject: Pod | Controller): boolean {
  if (isController(subject))
    return subject.suspended && subject.kind !== 'CronJob' && queueNameOf(subject) !== undefined;
  return subject.spec.fields.schedulingGates?.some(({ name }) => name === GATE) ?? false;
}

/** Kueue holds a pod's selection against only those labels that the flavor has. */
function selects({ spec }: Pod, labels: Readonly<Record<string, string>>): boolean {
  const { nodeSelector = {} } = spec.fields;
  return (
    Object.entries(labels).every(([key, value]) => (nodeSelector[key] ?? value) === value) &&
    (spec.nodeTerms?.some(({ matchExpressions = [] }) =>
      matchExpressions.every((each) => !(each.key in labels) || satisfies(each, labels[each.key])),
    ) ??
      true)
  );
}

function flavorFault(
  view: View,
  pod: Pod,
  { name = '', resources = [] }: FlavorQuotas,
  pods: number,
): QueueFault | undefined {
  const flavor = view.get('ResourceFlavor', name);
  if (!flavor && view.isComplete('ResourceFlavor'))
    return {
      cause: `ResourceFlavor ${name} does not exist`,
      remedy: 'Create it, or take it out of the ClusterQueue.',
    };
  const { nodeTaints = [], tolerations = [], nodeLabels = {} } = flavor?.spec ?? {};
  const [taint] = blockingTaints([...pod.spec.tolerations, ...tolerations], nodeTaints);
  if (taint) {
    return {
      cause: `it does not tolerate the taint ${formatTaint(taint)} of ResourceFlavor ${name}`,
      remedy: `Tolerate ${formatTaint(taint)} in the pod template if that flavor is meant for it, or use a queue with another flavor.`,
    };
  }
  if (!selects(pod, nodeLabels)) {
    return {
      cause: `its node selection rules out the labels of ResourceFlavor ${name}`,
      remedy: 'Correct the selection, or use a queue with another flavor.',
    };
  }
  for (const { name: resource = '', nominalQuota } of resources) {
    const [need, quota] = [pods * (pod.spec.requests[resource] ?? 0), parseAmount(resource, nominalQuota)];
    if (need <= quota) continue;
    return {
      cause: `it needs ${formatAmount(resource, need)} ${resource}, and the whole quota of flavor ${name} is ${formatAmount(resource, quota)}`,
      remedy: 'Ask for less, or raise the quota.',
    };
  }
  return undefined;
}

function clusterQueueFault(
  view: View,
  pod: Pod,
  { name, spec }: ClusterQueue,
  pods: number,
): QueueFault | undefined {
  const groups = spec?.resourceGroups ?? [];
  const requested = Object.keys(pod.spec.requests).filter((resource) => pod.spec.requests[resource]);
  // A queue in a cohort can borrow beyond its own quota.
  const counted = (spec?.cohortName ?? spec?.cohort) ? 0 : pods;
  for (const { coveredResources = [], flavors = [] } of groups) {
    if (!requested.some((resource) => coveredResources.includes(resource))) continue;
    const faults = flavors.map((flavor) => flavorFault(view, pod, flavor, counted));
    const [first] = faults;
    if (!first || faults.includes(undefined)) continue;
    const others = faults.length > 1 ? `, and no other flavor of ClusterQueue ${name} suits it` : '';
    return { ...first, cause: first.cause + others };
  }
  return undefined;
}

function stopped(title: string, policy: string | undefined): QueueFault | undefined {
  return policy && policy !== 'None'
    ? { cause: `${title} is stopped (${policy})`, remedy: 'Set its stopPolicy to None.' }
    : undefined;
}

/** `pod` is one of the subject's pods. Undefined where it only waits its turn, or the queues were not read. */
export function queueFaultOf(view: View, subject: Pod | Controller, pod: Pod): QueueFault | undefined {
  const name = queueNameOf(subject);
  if (name === undefined) return undefined;
  const { namespace } = subject;
  const local = view.get('LocalQueue', name, namespace);
  if (!local) {
    // Where Kueue is not installed, nothing suspends a workload for its label.
    const isMissing = view.isComplete('LocalQueue', namespace) && view.all('ClusterQueue').size > 0;
    const remedy = `Create it, or correct the label ${QUEUE_LABEL}.`;
    return isMissing ? { cause: `LocalQueue ${name} does not exist in ${namespace}`, remedy } : undefined;
  }
  const { clusterQueue = '', stopPolicy } = local.spec ?? {};
  const queue = view.get('ClusterQueue', clusterQueue);
  if (!queue && view.isComplete('ClusterQueue'))
    return {
      cause: `ClusterQueue ${clusterQueue} does not exist`,
      remedy: `Create it, or use another LocalQueue than ${name}.`,
    };
  const pods =
    isController(subject) && subject.kind === 'Job'
      ? Math.min(subject.replicas ?? 1, subject.rollout.completions ?? Infinity)
      : 1;
  return (
    stopped(`LocalQueue ${name}`, stopPolicy) ??
    stopped(`ClusterQueue ${clusterQueue}`, queue?.spec?.stopPolicy) ??
    (queue && clusterQueueFault(view, pod, queue, pods))
  );
}
