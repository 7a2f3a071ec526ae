import type { Taint } from '@taintmap/core';

/** Few names, so that random rules often meet one another. */
export const NAMESPACES = ['shop', 'data', 'ops'];
export const APPS = ['web', 'db', 'cache', 'queue', 'batch'];
export const POOLS = ['general', 'gpu', 'spot'];
export const ZONES = ['zone-a', 'zone-b', 'zone-c'];
export const ZONE = 'topology.kubernetes.io/zone';
export const BETA_ZONE = 'failure-domain.beta.kubernetes.io/zone';
export const HOSTNAME = 'kubernetes.io/hostname';
export const TOPOLOGY_KEYS = [HOSTNAME, ZONE, ZONE, 'rack'];
export const DRIVER = 'disk.example.com';
export const TRACKED_DRIVER = 'tracked.example.com';
export const EBS_DRIVER = 'ebs.csi.aws.com';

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
