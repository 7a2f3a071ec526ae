import { AUTOSCALER_STATUS, autoscalerStatus } from './shapes/autoscaler-status.ts';
import * as clusterApi from './shapes/cluster-api.ts';
import * as devices from './shapes/devices.ts';
import { event } from './shapes/event.ts';
import { nodeClaim, nodePool } from './shapes/karpenter.ts';
import * as kueue from './shapes/kueue.ts';
import { node } from './shapes/node.ts';
import { pod } from './shapes/pod.ts';
import { disruptionBudget, namespace, priorityClass, runtimeClass, service } from './shapes/policy.ts';
import { limitRange, resourceQuota } from './shapes/quota.ts';
import type { Shape } from './shapes/shape.ts';
import * as storage from './shapes/storage.ts';
import * as workloads from './shapes/workloads.ts';

export interface KindInfo<S extends Shape = Shape> {
  /** The empty string for the core group. */
  readonly group: string;
  /** Newest first. */
  readonly versions: readonly string[];
  readonly resource: string;
  readonly namespaced: boolean;
  /** It may not be installed, and is read only as JSON: above all, a custom resource. */
  readonly custom: boolean;
  /** Only objects of this name are read: in every namespace or, where that is forbidden, in this one. */
  readonly only?: { readonly name: string; readonly namespace: string };
  readonly shape: S;
}

type Scope = 'namespaced' | 'cluster';

function builtIn<S extends Shape>(group: string, resource: string, scope: Scope, shape: S): KindInfo<S> {
  return { group, versions: ['v1'], resource, namespaced: scope === 'namespaced', custom: false, shape };
}

function karpenter<S extends Shape>(resource: string, shape: S): KindInfo<S> {
  return {
    group: 'karpenter.sh',
    versions: ['v1', 'v1beta1'],
    resource,
    namespaced: false,
    custom: true,
    shape,
  };
}

function capi<S extends Shape>(resource: string, shape: S, prefix = ''): KindInfo<S> {
  const group = `${prefix}cluster.x-k8s.io`;
  return { group, versions: ['v1beta2', 'v1beta1'], resource, namespaced: true, custom: true, shape };
}

function queueing<S extends Shape>(resource: string, scope: Scope, shape: S): KindInfo<S> {
  return {
    ...builtIn('kueue.x-k8s.io', resource, scope, shape),
    versions: ['v1beta2', 'v1beta1'],
    custom: true,
  };
}

/** Which versions a cluster serves depends on its release and its feature gates. */
function dynamic<S extends Shape>(resource: string, scope: Scope, shape: S): KindInfo<S> {
  return {
    ...builtIn('resource.k8s.io', resource, scope, shape),
    versions: ['v1', 'v1beta2', 'v1beta1', 'v1alpha3'],
    custom: true,
  };
}

const STATUS_MAP: KindInfo<typeof autoscalerStatus> = {
  ...builtIn('', 'configmaps', 'namespaced', autoscalerStatus),
  custom: true,
  only: AUTOSCALER_STATUS,
};

/** Every kind that taintmap reads. */
export const KINDS = {
  Node: builtIn('', 'nodes', 'cluster', node),
  Pod: builtIn('', 'pods', 'namespaced', pod),
  Deployment: builtIn('apps', 'deployments', 'namespaced', workloads.deployment),
  ReplicaSet: builtIn('apps', 'replicasets', 'namespaced', workloads.replicated),
  StatefulSet: builtIn('apps', 'statefulsets', 'namespaced', workloads.statefulSet),
  DaemonSet: builtIn('apps', 'daemonsets', 'namespaced', workloads.daemonSet),
  Job: builtIn('batch', 'jobs', 'namespaced', workloads.job),
  CronJob: builtIn('batch', 'cronjobs', 'namespaced', workloads.cronJob),
  ReplicationController: builtIn('', 'replicationcontrollers', 'namespaced', workloads.replicationController),
  Namespace: builtIn('', 'namespaces', 'cluster', namespace),
  PersistentVolumeClaim: builtIn('', 'persistentvolumeclaims', 'namespaced', storage.claim),
  PersistentVolume: builtIn('', 'persistentvolumes', 'cluster', storage.persistentVolume),
  StorageClass: builtIn('storage.k8s.io', 'storageclasses', 'cluster', storage.storageClass),
  CSINode: builtIn('storage.k8s.io', 'csinodes', 'cluster', storage.csiNode),
  CSIDriver: builtIn('storage.k8s.io', 'csidrivers', 'cluster', storage.csiDriver),
  CSIStorageCapacity: builtIn(
    'storage.k8s.io',
    'csistoragecapacities',
    'namespaced',
    storage.csiStorageCapacity,
  ),
  VolumeAttachment: builtIn('storage.k8s.io', 'volumeattachments', 'cluster', storage.volumeAttachment),
  RuntimeClass: builtIn('node.k8s.io', 'runtimeclasses', 'cluster', runtimeClass),
  PriorityClass: builtIn('scheduling.k8s.io', 'priorityclasses', 'cluster', priorityClass),
  Service: builtIn('', 'services', 'namespaced', service),
  PodDisruptionBudget: builtIn('policy', 'poddisruptionbudgets', 'namespaced', disruptionBudget),
  LimitRange: builtIn('', 'limitranges', 'namespaced', limitRange),
  ResourceQuota: builtIn('', 'resourcequotas', 'namespaced', resourceQuota),
  Event: builtIn('', 'events', 'namespaced', event),
  NodePool: karpenter('nodepools', nodePool),
  NodeClaim: karpenter('nodeclaims', nodeClaim),
  Machine: capi('machines', clusterApi.machine),
  MachineSet: capi('machinesets', clusterApi.machineGroup),
  MachineDeployment: capi('machinedeployments', clusterApi.machineGroup),
  MachinePool: capi('machinepools', clusterApi.machineGroup),
  Cluster: capi('clusters', clusterApi.cluster),
  ClusterClass: capi('clusterclasses', clusterApi.clusterClass),
  KubeadmControlPlane: capi('kubeadmcontrolplanes', clusterApi.controlPlane, 'controlplane.'),
  KubeadmControlPlaneTemplate: capi(
    'kubeadmcontrolplanetemplates',
    clusterApi.controlPlaneTemplate,
    'controlplane.',
  ),
  KubeadmConfigTemplate: capi('kubeadmconfigtemplates', clusterApi.configTemplate, 'bootstrap.'),
  ConfigMap: STATUS_MAP,
  ResourceFlavor: queueing('resourceflavors', 'cluster', kueue.resourceFlavor),
  ClusterQueue: queueing('clusterqueues', 'cluster', kueue.clusterQueue),
  LocalQueue: queueing('localqueues', 'namespaced', kueue.localQueue),
  DeviceClass: dynamic('deviceclasses', 'cluster', devices.deviceClass),
  ResourceSlice: dynamic('resourceslices', 'cluster', devices.resourceSlice),
  ResourceClaim: dynamic('resourceclaims', 'namespaced', devices.resourceClaim),
  ResourceClaimTemplate: dynamic('resourceclaimtemplates', 'namespaced', devices.resourceClaimTemplate),
  DeviceTaintRule: dynamic('devicetaintrules', 'cluster', devices.deviceTaintRule),
} as const;

export type Kind = keyof typeof KINDS;

export const ALL_KINDS = Object.keys(KINDS) as readonly Kind[];

export const CONTROLLER_KINDS = [
  'Deployment',
  'ReplicaSet',
  'StatefulSet',
  'DaemonSet',
  'Job',
  'CronJob',
  'ReplicationController',
] as const;

export type ControllerKind = (typeof CONTROLLER_KINDS)[number];

export function isControllerKind(kind: string): kind is ControllerKind {
  return (CONTROLLER_KINDS as readonly string[]).includes(kind);
}

export function apiVersionOf(kind: Kind, version: string = KINDS[kind].versions[0] ?? 'v1'): string {
  const { group } = KINDS[kind];
  return group ? `${group}/${version}` : version;
}

/** Other projects reuse names such as Node, Cluster and NodePool, so the group has to agree where it is given. */
export function knownKind(kind: string, apiVersion?: string): Kind | undefined {
  if (!Object.hasOwn(KINDS, kind)) return undefined;
  const known = kind as Kind;
  if (apiVersion === undefined) return known;
  const group = apiVersion.includes('/') ? apiVersion.slice(0, apiVersion.indexOf('/')) : '';
  const isOldWorkload = group === 'extensions' && isControllerKind(known);
  return group === KINDS[known].group || isOldWorkload ? known : undefined;
}
