import { memoize } from '../../base/memoize.ts';
import {
  READS_REPLICA_LABEL,
  readsReplicaLabel,
  REPLICA_LABELS,
} from '../../cluster/anti-affinity-labels.ts';
import { internLabels } from '../../cluster/projection/project-meta.ts';
import type { View } from '../../cluster/view.ts';
import type { Plain, Pod, PodSpec } from '../../model/records.ts';
import type { Labels } from '../../model/selector.ts';
import { selectionId } from '../../model/selectors/node-selector.ts';
import { dictionary } from '../../model/shapes/shape.ts';

const requestsId = memoize(({ requests }: PodSpec): string => JSON.stringify(requests));

export const withoutReplicaLabels = memoize((labels: Labels): Labels => {
  if (!REPLICA_LABELS.some((key) => key in labels)) return labels;
  const shared = Object.entries(labels).filter(([key]) => !REPLICA_LABELS.includes(key));
  return internLabels(dictionary(Object.fromEntries(shared)));
});

const tellsReplicasApart = memoize(({ fields, affinity, antiAffinity, preferences }: PodSpec): boolean =>
  [
    ...affinity,
    ...antiAffinity,
    ...preferences.map(({ term }) => term),
    ...(fields.topologySpreadConstraints ?? []),
  ].some(
    ({ labelSelector, matchLabelKeys }) =>
      readsReplicaLabel(labelSelector) || matchLabelKeys?.some((key) => REPLICA_LABELS.includes(key)),
  ),
);

const namespacesServingReplicas = memoize(
  (services: ReadonlyMap<string, Plain<'Service'>>): ReadonlySet<string> =>
    new Set(
      [...services.values()]
        .filter(({ spec }) => readsReplicaLabel({ matchLabels: spec?.selector }))
        .map(({ namespace }) => namespace),
    ),
);

/** A StatefulSet's pods differ in their labels, but are alike for as long as no selector reads the difference. */
function selectableLabels({ labels, spec, namespace }: Pod, view?: View): Labels {
  const shared = view ? withoutReplicaLabels(labels) : labels;
  if (!view || shared === labels) return labels;
  const { byAntiAffinity, byPreference } = view.podIndexes;
  const isRead =
    tellsReplicasApart(spec) ||
    byAntiAffinity.get(READS_REPLICA_LABEL).length + byPreference.get(READS_REPLICA_LABEL).length > 0 ||
    namespacesServingReplicas(view.all('Service')).has(namespace);
  return isRead ? labels : shared;
}

/** A claim may be named after its pod, and one that is missing counts differently for a pod that is not made yet. */
function mountId({ volumes, namespace, name, uid, phase }: Pod): string {
  if (volumes.length === 0) return '';
  const isNew = uid === '' && phase === undefined;
  return `${namespace} ${isNew} ${volumes.some(({ ephemeral }) => ephemeral) ? name : ''}`;
}

function deviceClaimsId({ spec, namespace, madeClaims }: Pod): string {
  const { resourceClaims } = spec.fields;
  return resourceClaims ? JSON.stringify([namespace, resourceClaims, madeClaims]) : '';
}

/** The parts of a pod that a plugin can declare to read. Two pods agree on one where its values are identical. */
const POD_FIELDS = {
  spec: (pod) => pod.spec,
  tolerations: (pod) => pod.spec.tolerations,
  requests: (pod) => requestsId(pod.spec),
  nodeSelection: (pod) => selectionId(pod.spec),
  pinnedTo: (pod) => pod.pinnedTo,
  nodeName: (pod) => pod.nodeName,
  namespace: (pod) => pod.namespace,
  labels: selectableLabels,
  owner: (pod) => pod.owner,
  images: (pod) => pod.images,
  volumes: (pod) => pod.volumes,
  mounts: mountId,
  deviceClaims: deviceClaimsId,
} satisfies Record<string, (pod: Pod, view?: View) => unknown>;

export type PodField = keyof typeof POD_FIELDS;

export function valuesOf(pod: Pod, fields: readonly PodField[]): unknown[] {
  return fields.map((field) => POD_FIELDS[field](pod));
}

const READERS: readonly ((pod: Pod, view?: View) => unknown)[] = Object.values(POD_FIELDS);

/** The value of every field, without the labels that nothing in the view selects by. */
export function allValuesOf(pod: Pod, view: View): readonly unknown[] {
  return READERS.map((read) => read(pod, view));
}

interface Branch<T> {
  next?: Map<unknown, Branch<T>>;
  value?: T;
}

/** Holds one value for all pods that agree on some fields. */
export class ByPodFields<T> {
  readonly #readers: readonly ((pod: Pod, view?: View) => unknown)[];
  #root: Branch<T> = {};

  constructor(fields: Iterable<PodField>) {
    this.#readers = [...fields].map((field) => POD_FIELDS[field]);
  }

  /** With a view, labels that nothing in it selects by are ignored. */
  slotOf(pod: Pod, view?: View): { value?: T } {
    let branch = this.#root;
    for (const read of this.#readers) {
      const key = read(pod, view);
      let next = (branch.next ??= new Map<unknown, Branch<T>>()).get(key);
      if (!next) branch.next.set(key, (next = { next: undefined, value: undefined }));
      branch = next;
    }
    return branch;
  }

  clear(): void {
    this.#root = {};
  }
}
