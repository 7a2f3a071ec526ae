import { sameValue } from '../../base/same-value.ts';
import type { View } from '../../cluster/view.ts';
import { findWorkload, newestPodOf } from '../../cluster/workloads.ts';
import { ownerIn, refKey } from '../../model/object.ts';
import type { Container, Controller, Pod, PodSpecFields } from '../../model/records.ts';
import { addOrOverwrite } from './added-tolerations.ts';

/** A stored pod, and the controller whose template it was made from. */
interface Precedent {
  readonly pod: Pod;
  readonly maker: Controller;
}

/** Undefined where neither says which revision it is. */
export function isUpToDate({ labels }: Pod, maker: Controller): boolean | undefined {
  const [own, latest] =
    maker.kind === 'DaemonSet'
      ? [labels['pod-template-generation'], maker.annotations['deprecated.daemonset.template.generation']]
      : [labels['controller-revision-hash'], maker.updateRevision];
  return own === undefined || latest === undefined ? undefined : own === latest;
}

/** The workload's newest pod, if it is known which template that came from. */
export function precedentOf(view: View, source: Controller): Precedent | undefined {
  const workload = findWorkload(view, source);
  const newest = workload && newestPodOf(workload);
  const pod = newest ?? view.podIndexes.byOwner.get(refKey(source))[0];
  if (!pod?.uid || !pod.owner) return undefined;
  const owner = view.controller(ownerIn(pod.namespace, pod.owner)) ?? view.controller(source);
  const maker = owner?.former ?? owner;
  if (!maker || (maker.uid === '' && maker.origin)) return undefined;
  // A Deployment's ReplicaSet and a Job never change their template. Any other may have done so since the pod was
  // made, and a pod that is stuck on an old template must not pass for the work of a webhook.
  const isFixed = maker.kind === 'Job' || (maker.kind === 'ReplicaSet' && maker.owner !== undefined);
  return isFixed || (isUpToDate(pod, maker) ?? pod.nodeName !== undefined) ? { pod, maker } : undefined;
}

function withContainers(
  own: readonly Container[] = [],
  expected: readonly Container[] = [],
  seen: readonly Container[] = [],
): Container[] {
  const names = new Set([...own, ...expected].map(({ name }) => name));
  return [...own, ...seen.filter(({ name }) => !names.has(name))];
}

/**
 * Gives `fields` what webhooks and policies gave an earlier pod: whatever it was `seen` to have beyond what the
 * model `expected` of its own template.
 */
export function withInjected(
  fields: PodSpecFields,
  expected: PodSpecFields,
  seen: PodSpecFields,
): PodSpecFields {
  const tolerations = (seen.tolerations ?? []).filter(
    (each) => !expected.tolerations?.some((known) => sameValue(known, each)),
  );
  const labels = Object.entries(seen.nodeSelector ?? {}).filter(
    ([key]) => expected.nodeSelector?.[key] === undefined,
  );
  const nodeAffinity =
    fields.affinity?.nodeAffinity ??
    (expected.affinity?.nodeAffinity ? undefined : seen.affinity?.nodeAffinity);
  const isRedirected = !expected.schedulerName && seen.schedulerName !== 'default-scheduler';
  return {
    ...fields,
    tolerations: addOrOverwrite(fields.tolerations ?? [], tolerations),
    nodeSelector: { ...Object.fromEntries(labels), ...fields.nodeSelector },
    affinity:
      nodeAffinity && Object.keys(nodeAffinity).length > 0
        ? { ...fields.affinity, nodeAffinity }
        : fields.affinity,
    initContainers: withContainers(fields.initContainers, expected.initContainers, seen.initContainers),
    containers: withContainers(fields.containers, expected.containers, seen.containers),
    schedulerName: fields.schedulerName ?? (isRedirected ? seen.schedulerName : undefined),
  };
}
