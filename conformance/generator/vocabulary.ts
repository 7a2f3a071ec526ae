import type { Taint } from '@taintmap/core';

/** Few names, so that random rules often meet one another. */
export const NAMESPACES = ['shop', 'data', 'ops'];
export const APPS = ['web', 'db', 'cache', 'queue', 'batch'];
export const POOLS = ['general', 'gpu', 'spot'];
/** The scheduler fails on a regional GCE disk whose zones are not named like these. */
export const ZONES = ['europe-west1-a', 'europe-west1-b', 'europe-west1-c'];
export const ZONE = 'topology.kubernetes.io/zone';
export const BETA_ZONE = 'failure-domain.beta.kubernetes.io/zone';
export const HOSTNAME = 'kubernetes.io/hostname';
export const TOPOLOGY_KEYS = [HOSTNAME, ZONE, ZONE, 'rack'];
export const DRIVER = 'disk.example.com';
export const TRACKED_DRIVER = 'tracked.example.com';

/** The in-tree volume plugins that have migrated to CSI, each with a volume source of its own. */
export const IN_TREE = [
  {
    plugin: 'kubernetes.io/aws-ebs',
    driver: 'ebs.csi.aws.com',
    zoneKey: 'topology.ebs.csi.aws.com/zone',
    source: (id: string): Json => ({ awsElasticBlockStore: { volumeID: `vol-${id}` } }),
  },
  {
    plugin: 'kubernetes.io/gce-pd',
    driver: 'pd.csi.storage.gke.io',
    zoneKey: 'topology.gke.io/zone',
    source: (id: string): Json => ({ gcePersistentDisk: { pdName: id } }),
  },
  {
    plugin: 'kubernetes.io/cinder',
    driver: 'cinder.csi.openstack.org',
    zoneKey: 'topology.cinder.csi.openstack.org/zone',
    source: (id: string): Json => ({ cinder: { volumeID: id } }),
  },
  {
    plugin: 'kubernetes.io/azure-disk',
    driver: 'disk.csi.azure.com',
    zoneKey: 'topology.disk.csi.azure.com/zone',
    source: (id: string): Json => ({
      azureDisk: { kind: 'Managed', diskName: id, diskURI: `/subscriptions/test/disks/${id}` },
    }),
  },
  {
    plugin: 'kubernetes.io/portworx-volume',
    driver: 'pxd.portworx.com',
    zoneKey: 'topology.portworx.io/zone',
    source: (id: string): Json => ({ portworxVolume: { volumeID: id } }),
  },
  {
    plugin: 'kubernetes.io/vsphere-volume',
    driver: 'csi.vsphere.vmware.com',
    zoneKey: 'topology.csi.vmware.com/zone',
    source: (id: string): Json => ({ vsphereVolume: { volumePath: `[store] ${id}.vmdk` } }),
  },
];

/** Marks an object that is deleted as soon as it is made, and so stays terminating. */
export const DELETED = '2026-01-01T00:00:00Z';

export const TAINTS: readonly Taint[] = [
  { key: 'dedicated', value: 'db', effect: 'NoSchedule' },
  { key: 'dedicated', value: 'batch', effect: 'NoExecute' },
  { key: 'nvidia.com/gpu', value: 'present', effect: 'NoSchedule' },
  { key: 'example.com/spot', effect: 'PreferNoSchedule' },
  { key: 'example.com/hold', effect: 'NoSchedule' },
  { key: 'node-role.kubernetes.io/control-plane', effect: 'NoSchedule' },
  { key: 'node.kubernetes.io/not-ready', effect: 'NoExecute' },
  { key: 'node.kubernetes.io/disk-pressure', effect: 'NoSchedule' },
];

export type Json = Readonly<Record<string, unknown>>;

export function object(apiVersion: string, kind: string, metadata: Json, rest: Json = {}): Json {
  return { apiVersion, kind, metadata, ...rest };
}
