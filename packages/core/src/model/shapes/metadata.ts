import { flag, list, map, message, text, textOrEmpty, time } from './shape.ts';

const KEPT_ANNOTATIONS = new Set([
  'cluster-autoscaler.kubernetes.io/safe-to-evict',
  'deployment.kubernetes.io/revision',
  'deprecated.daemonset.template.generation',
  'karpenter.sh/do-not-disrupt',
  'karpenter.sh/do-not-evict',
  'kubernetes.io/config.mirror',
  'pv.kubernetes.io/bind-completed',
  'storage.alpha.kubernetes.io/migrated-plugins',
  'volume.kubernetes.io/selected-node',
  'volume.beta.kubernetes.io/storage-class',
  'storageclass.kubernetes.io/is-default-class',
  'meta.helm.sh/release-name',
  'argocd.argoproj.io/tracking-id',
  'scheduler.alpha.kubernetes.io/taints',
  'scheduler.alpha.kubernetes.io/tolerations',
  'scheduler.alpha.kubernetes.io/defaultTolerations',
  'scheduler.alpha.kubernetes.io/tolerationsWhitelist',
  'scheduler.alpha.kubernetes.io/node-selector',
  'openshift.io/node-selector',
  'scheduler.alpha.kubernetes.io/name',
  'scheduler.alpha.kubernetes.io/affinity',
  'cluster.x-k8s.io/taints-from-machine',
  'cluster.x-k8s.io/machine',
  'cluster.x-k8s.io/cluster-name',
  'cluster.x-k8s.io/cluster-namespace',
  'cluster.x-k8s.io/owner-kind',
  'cluster.x-k8s.io/owner-name',
]);

/** Annotations can hold anything, secrets included, so only those that a rule reads are kept. */
export function isKeptAnnotation(key: string): boolean {
  return KEPT_ANNOTATIONS.has(key) || key.startsWith('taintmap/');
}

export const labels = map(textOrEmpty);
export const annotations = map(textOrEmpty, isKeptAnnotation);

const ownerReference = message({
  apiVersion: [5, text],
  kind: [1, text],
  name: [3, text],
  controller: [6, flag],
});

export const METADATA_FIELDS = {
  name: [1, text],
  generateName: [2, text],
  namespace: [3, text],
  uid: [5, text],
  creationTimestamp: [8, time],
  deletionTimestamp: [9, time],
  labels: [11, labels],
  annotations: [12, annotations],
  ownerReferences: [13, list(ownerReference)],
} as const;

export const metadata = message(METADATA_FIELDS);
