import { ownerIn, refKey } from '../model/object.ts';
import { isPending, type Pod } from '../model/records.ts';
import type { Labels } from '../model/selector.ts';
import { claimNamesOf } from '../model/volumes.ts';
import { antiAffinityLabels, preferenceLabels } from './anti-affinity-labels.ts';
import type { Groups } from './group-index.ts';

/** Each index's key type. */
interface Keys {
  /** Bound pods, by node name. */
  byNode: string;
  /** All pods, by the `refKey` of their direct owner, or their own when they have none. */
  byOwner: string;
  /** Pending pods, by the node that they are nominated to, or the empty string. */
  pending: string;
  /** Bound pods that are being deleted, by node name. */
  terminating: string;
  /** Bound pods with required anti-affinity, by each of their `antiAffinityLabels`. */
  byAntiAffinity: string;
  /** Bound pods whose terms move other pods' scores, by each of their `preferenceLabels`. */
  byPreference: string;
  /** Bound pods, by the `nameKey` of each claim that they mount. */
  byClaim: string;
}

export type PodIndexes = { readonly [N in keyof Keys]: Groups<Keys[N], Pod> } & {
  /** Bound pods, by namespace and then by their interned labels. */
  readonly byLabels: ReadonlyMap<string, Groups<Labels, Pod>>;
};

interface Changeable<K> {
  add(key: K, pod: Pod): void;
  remove(key: K, pod: Pod): void;
}

export type ChangeablePodIndexes = { readonly [N in keyof Keys]: Changeable<Keys[N]> };

/** Owners are interned, so replicas share one string, which is hashed once. Namesakes in other namespaces take turns. */
const lastKeys = new WeakMap<object, { readonly namespace: string; readonly key: string }>();

export function ownerKeyOf(pod: Pod): string {
  const { owner, namespace } = pod;
  // A static pod's mirror is owned by its node, which is no workload.
  if (!owner || owner.kind === 'Node') return refKey(pod);
  let last = lastKeys.get(owner);
  if (last?.namespace !== namespace)
    lastKeys.set(owner, (last = { namespace, key: refKey(ownerIn(namespace, owner)) }));
  return last.key;
}

/** The one place that says which indexes a pod belongs in. */
export function updateIndexes(
  indexes: ChangeablePodIndexes,
  labelsIn: (namespace: string) => Changeable<Labels>,
  change: 'add' | 'remove',
  pod: Pod,
): void {
  indexes.byOwner[change](ownerKeyOf(pod), pod);
  if (isPending(pod))
    indexes.pending[change](pod.nodeName === undefined ? (pod.nominatedNodeName ?? '') : '', pod);
  if (pod.nodeName === undefined) return;
  indexes.byNode[change](pod.nodeName, pod);
  if (pod.deleting !== undefined) indexes.terminating[change](pod.nodeName, pod);
  labelsIn(pod.namespace)[change](pod.labels, pod);
  if (pod.spec.antiAffinity.length > 0)
    for (const label of antiAffinityLabels(pod.spec)) indexes.byAntiAffinity[change](label, pod);
  if (pod.spec.affinity.length + pod.spec.preferences.length > 0)
    for (const label of preferenceLabels(pod.spec)) indexes.byPreference[change](label, pod);
  if (pod.volumes.length === 0) return;
  for (const claim of claimNamesOf(pod)) indexes.byClaim[change](`${pod.namespace}/${claim}`, pod);
}
