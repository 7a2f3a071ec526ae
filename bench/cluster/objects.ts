import { randomUUID } from 'node:crypto';
import { withDefaultTolerations } from '@taintmap/core';
import { benchNode, nodeCount, nodeName, POOL_LABEL, POOLS, poolTaint, type Shape } from './nodes.ts';
import {
  container,
  CREATED,
  managedFields,
  runningStatus,
  timeOf,
  withTokenVolume,
  type Json,
} from './pod-parts.ts';

const REPLICAS = 25;
const NAMESPACES = 100;
const HASH = '6d4f8b9c7d';

export interface BenchWorkload {
  readonly index: number;
  readonly name: string;
  readonly namespace: string;
  readonly pool: number;
  /** One pod of every fourth workload is Pending: 1% of all, no two of them alike. */
  readonly hasPending: boolean;
}

export function workloadAt(index: number): BenchWorkload {
  const hasPending = (index + Math.floor(index / POOLS)) % 4 === 0;
  return {
    index,
    name: `app-${index}`,
    namespace: `team-${index % NAMESPACES}`,
    pool: index % POOLS,
    hasPending,
  };
}

export function workloadCount({ pods }: Shape): number {
  return Math.round(pods / REPLICAS);
}

export function podName({ name }: BenchWorkload, replica: number): string {
  return `${name}-${HASH}-${replica.toString(36).padStart(5, 'x')}`;
}

export function pendingPodName(workload: BenchWorkload): string {
  return podName(workload, REPLICAS - 1);
}

function requestsOf({ index }: BenchWorkload): Json {
  return { cpu: `${100 + (index % 8) * 50}m`, memory: `${256 + (index % 5) * 128}Mi` };
}

function templateSpec(
  workload: BenchWorkload,
  { hard }: Shape,
): Json & { readonly tolerations: readonly Json[] } {
  const { index, name, pool } = workload;
  const labelSelector = { matchLabels: { app: name } };
  const reserved = poolTaint(pool);
  const apart = [{ labelSelector, topologyKey: 'kubernetes.io/hostname' }];
  const spread = {
    labelSelector,
    topologyKey: 'topology.kubernetes.io/zone',
    maxSkew: 1,
    whenUnsatisfiable: 'DoNotSchedule',
  };
  return {
    volumes: [{ name: 'config', configMap: { name, defaultMode: 420 } }],
    containers: [container(name, requestsOf(workload))],
    restartPolicy: 'Always',
    terminationGracePeriodSeconds: 30,
    dnsPolicy: 'ClusterFirst',
    serviceAccountName: name,
    schedulerName: 'default-scheduler',
    nodeSelector: reserved && { [POOL_LABEL]: `pool-${pool}` },
    affinity:
      Math.floor(index / POOLS) % 5 === 0
        ? { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: apart } }
        : undefined,
    topologySpreadConstraints: index % 7 === 0 ? [spread] : undefined,
    tolerations: [
      ...(reserved ? [{ ...reserved, operator: 'Equal' }] : []),
      ...(hard ? [{ key: 'example.com/slot', value: `slot-${index}` }] : []),
      ...(hard && index % 4 > 0 ? [{ key: 'example.com/slot', operator: 'Exists' }] : []),
    ],
  };
}

/** Why the odd pod out cannot be placed: it is too large, selects a pool that it may not enter, or one that is gone. */
function unplaceable(workload: BenchWorkload): Json {
  const cause = Math.floor(workload.index / 4) % 3;
  if (cause === 0) return { containers: [container(workload.name, { cpu: '15', memory: '8Gi' })] };
  return {
    nodeSelector: { [POOL_LABEL]: cause === 1 ? `pool-${10 + ((workload.pool + 1) % 30)}` : 'retired' },
  };
}

function* workloadObjects(workload: BenchWorkload, shape: Shape): Iterable<Json> {
  const { index, name, namespace, pool } = workload;
  const spec = templateSpec(workload, shape);
  const labels = {
    app: name,
    'app.kubernetes.io/name': name,
    'app.kubernetes.io/version': '2026.1.14',
    'pod-template-hash': HASH,
  };
  const controller = {
    replicas: REPLICAS,
    selector: { matchLabels: { app: name } },
    template: { metadata: { labels }, spec },
  };
  let ownerReferences: Json[] | undefined;
  for (const [kind, ownName] of [
    ['Deployment', name],
    ['ReplicaSet', `${name}-${HASH}`],
  ]) {
    const uid = randomUUID();
    const written = [managedFields('helm', { spec: controller })];
    const metadata = {
      name: ownName,
      namespace,
      uid,
      creationTimestamp: CREATED,
      labels,
      ownerReferences,
      managedFields: written,
    };
    yield { apiVersion: 'apps/v1', kind, metadata, spec: controller };
    ownerReferences = [
      { apiVersion: 'apps/v1', kind, name: ownName, uid, controller: true, blockOwnerDeletion: true },
    ];
  }
  const nodesInPool = Math.ceil((nodeCount(shape) - pool) / POOLS);
  const managers = [
    managedFields('kube-controller-manager', { metadata: { labels }, spec }),
    managedFields('kubelet', { status: runningStatus(name, requestsOf(workload), 0) }),
  ];
  for (let replica = 0; replica < REPLICAS; replica++) {
    const serial = index * REPLICAS + replica;
    const isPending = workload.hasPending && replica === REPLICAS - 1;
    const node = nodeName(pool + POOLS * ((Math.floor(index / POOLS) * REPLICAS + replica) % nodesInPool));
    const placed = {
      ...spec,
      ...(isPending ? unplaceable(workload) : { nodeName: node }),
      priority: 0,
      tolerations: withDefaultTolerations(spec.tolerations),
    };
    const metadata = {
      name: podName(workload, replica),
      generateName: `${name}-${HASH}-`,
      namespace,
      uid: randomUUID(),
      creationTimestamp: timeOf(serial),
      labels,
      annotations: {
        'prometheus.io/scrape': 'true',
        'prometheus.io/port': '8080',
        'checksum/config': 'e'.repeat(64),
      },
      ownerReferences,
      managedFields: managers,
    };
    const status = isPending
      ? { phase: 'Pending', qosClass: 'Burstable' }
      : runningStatus(name, requestsOf(workload), serial);
    yield {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata,
      spec: withTokenVolume(placed, serial.toString(36).padStart(5, 'x')),
      status,
    };
  }
}

/** A production-shaped cluster, one object at a time. */
export function* benchObjects(shape: Shape): Iterable<Json> {
  for (let index = 0; index < NAMESPACES; index++) {
    const metadata = { name: `team-${index}`, uid: randomUUID(), creationTimestamp: CREATED };
    yield { apiVersion: 'v1', kind: 'Namespace', metadata, status: { phase: 'Active' } };
  }
  for (let index = 0; index < nodeCount(shape); index++) yield benchNode(index, shape);
  for (let index = 0; index < workloadCount(shape); index++) yield* workloadObjects(workloadAt(index), shape);
}
