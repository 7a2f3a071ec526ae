import { randomUUID } from 'node:crypto';
import type { Taint } from '@taintmap/core';
import { CREATED, managedFields, timeOf, type Json } from './pod-parts.ts';

export const PODS_PER_NODE = 30;
export const POOLS = 40;
export const POOL_LABEL = 'eks.amazonaws.com/nodegroup';

export interface Shape {
  readonly pods: number;
  /** Every node has a taint of its own, and every workload's tolerations differ. */
  readonly hard: boolean;
  /** 100 unless given. */
  readonly namespaces?: number;
}

export function nodeCount({ pods }: Shape): number {
  return Math.round(pods / PODS_PER_NODE);
}

export function nodeName(index: number): string {
  return `node-${String(index).padStart(4, '0')}.compute.internal`;
}

/** A quarter of the pools are open to all. The rest are reserved, a few of them by NoExecute. */
export function poolTaint(pool: number): Taint | undefined {
  if (pool < POOLS / 4) return undefined;
  return { key: 'dedicated', value: `team-${pool}`, effect: pool % 10 === 9 ? 'NoExecute' : 'NoSchedule' };
}

export function benchNode(index: number, { hard }: Shape): Json {
  const name = nodeName(index);
  const pool = index % POOLS;
  const taints = [
    poolTaint(pool),
    index % 23 === 0 && {
      key: 'DeletionCandidateOfClusterAutoscaler',
      value: String(1_767_225_600 + index),
      effect: 'PreferNoSchedule',
    },
    hard && { key: 'example.com/slot', value: `slot-${index}`, effect: 'NoSchedule' },
  ].filter(Boolean);
  const labels = {
    'kubernetes.io/hostname': name,
    'kubernetes.io/os': 'linux',
    'kubernetes.io/arch': 'amd64',
    'node.kubernetes.io/instance-type': 'm7i.4xlarge',
    'topology.kubernetes.io/region': 'region-1',
    'topology.kubernetes.io/zone': `region-1${'abc'[Math.floor(index / POOLS) % 3]}`,
    [POOL_LABEL]: `pool-${pool}`,
  };
  const allocatable = { cpu: '15890m', memory: '61Gi', 'ephemeral-storage': '95551679124', pods: '110' };
  const conditions = ['MemoryPressure', 'DiskPressure', 'PIDPressure', 'Ready'].map((type) => ({
    type,
    status: type === 'Ready' ? 'True' : 'False',
    lastHeartbeatTime: timeOf(index),
    lastTransitionTime: CREATED,
    reason: `Kubelet${type}`,
    message: `kubelet has reported on ${type}`,
  }));
  const images = Array.from({ length: 25 }, (_, image) => ({
    names: [
      `registry.example/platform/app-${image}@sha256:${'d'.repeat(64)}`,
      `registry.example/platform/app-${image}:2026.1.14`,
    ],
    sizeBytes: 120_000_000 + image,
  }));
  const status = { capacity: allocatable, allocatable, conditions, images };
  const metadata = {
    name,
    uid: randomUUID(),
    creationTimestamp: CREATED,
    labels,
    managedFields: [managedFields('kubelet', { metadata: { labels }, status })],
  };
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata,
    spec: { providerID: `aws:///region-1/i-${index}`, taints },
    status,
  };
}
