import { createHash, randomUUID } from 'node:crypto';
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

export const REPLICAS = 25;
const NAMESPACES = 100;
const HASH = '6d4f8b9c7d';
const STUCK_HASH = '7c5b9d8f6b';

export interface BenchWorkload {
  readonly index: number;
  readonly name: string;
  readonly namespace: string;
  readonly pool: number;
  /** One pod of every fourth workload is Pending: 1% of all, no two of them alike. */
  readonly hasPending: boolean;
}

export function workloadAt(index: number, namespaces = NAMESPACES): BenchWorkload {
  const hasPending = (index + Math.floor(index / POOLS)) % 4 === 0;
  return {
    index,
    name: `app-${index}`,
    namespace: `team-${index % namespaces}`,
    pool: index % POOLS,
    hasPending,
  };
}

export function workloadCount({ pods }: Shape): number {
  return Math.round(pods / REPLICAS);
}

export function podName({ name }: BenchWorkload, replica: number, release = 0): string {
  return `${name}-${HASH}-${(release * REPLICAS + replica).toString(36).padStart(5, '0')}`;
}

export function pendingPodName(workload: BenchWorkload): string {
  return podName(workload, REPLICAS - 1);
}

function requestsOf({ index }: BenchWorkload, release = 0): Json {
  return { cpu: `${100 + (index % 8) * 50}m`, memory: `${(256 + (index % 5) * 128) * 1024 + release}Ki` };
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

/** Why a pod cannot be placed. The second selects a pool that it may not enter. */
export const CAUSES = ['too large', 'reserved pool', 'retired pool'] as const;

export function causeOf({ index }: BenchWorkload): (typeof CAUSES)[number] {
  return CAUSES[Math.floor(index / 4) % CAUSES.length] ?? CAUSES[0];
}

function unplaceable(workload: BenchWorkload): Json {
  const cause = causeOf(workload);
  if (cause === 'too large')
    return { containers: [container(workload.name, { cpu: '15', memory: '8Gi' }, '8Gi')] };
  const pool = cause === 'reserved pool' ? `pool-${10 + ((workload.pool + 1) % 30)}` : 'retired';
  return { nodeSelector: { [POOL_LABEL]: pool } };
}

function labelsOf({ name }: BenchWorkload, release: number, hash = HASH): Json {
  return {
    app: name,
    'app.kubernetes.io/name': name,
    'app.kubernetes.io/version': `2026.1.${release}`,
    'pod-template-hash': hash,
  };
}

function ownerReference(kind: string, name: string): Json {
  const uid = createHash('md5').update(name).digest('hex');
  return { apiVersion: 'apps/v1', kind, name, uid, controller: true, blockOwnerDeletion: true };
}

function controllersOf(workload: BenchWorkload, shape: Shape, isStuck = false): [Json, Json] {
  const { name, namespace } = workload;
  const hash = isStuck ? STUCK_HASH : HASH;
  const labels = labelsOf(workload, 0, hash);
  const podSpec = { ...templateSpec(workload, shape), ...(isStuck && unplaceable(workload)) };
  const spec = {
    replicas: REPLICAS,
    selector: { matchLabels: { app: name } },
    template: { metadata: { labels }, spec: podSpec },
  };
  const controller = (own: Json, owner?: Json): Json => ({
    apiVersion: 'apps/v1',
    kind: own.kind,
    metadata: {
      name: own.name,
      namespace,
      uid: own.uid,
      creationTimestamp: CREATED,
      labels,
      ownerReferences: owner && [owner],
      managedFields: [managedFields('helm', { spec })],
    },
    spec,
  });
  const deployment = ownerReference('Deployment', name);
  return [controller(deployment), controller(ownerReference('ReplicaSet', `${name}-${hash}`), deployment)];
}

/** Each release of a replica has a name, labels and requests of its own, and the same node. */
export function benchPod(workload: BenchWorkload, replica: number, shape: Shape, release = 0): Json {
  const { index, name, namespace, pool } = workload;
  const requests = requestsOf(workload, release);
  const spec = { ...templateSpec(workload, shape), containers: [container(name, requests)] };
  const labels = labelsOf(workload, release);
  const serial = index * REPLICAS + replica;
  const isPending = workload.hasPending && replica === REPLICAS - 1;
  const nodesInPool = Math.ceil((nodeCount(shape) - pool) / POOLS);
  const node = nodeName(pool + POOLS * ((Math.floor(index / POOLS) * REPLICAS + replica) % nodesInPool));
  const placed = {
    ...spec,
    ...(isPending ? unplaceable(workload) : { nodeName: node }),
    priority: 0,
    tolerations: withDefaultTolerations(spec.tolerations),
  };
  const status = runningStatus(name, requests, serial);
  const metadata = {
    name: podName(workload, replica, release),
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
    ownerReferences: [ownerReference('ReplicaSet', `${name}-${HASH}`)],
    managedFields: [
      managedFields('kube-controller-manager', { metadata: { labels }, spec }),
      managedFields('kubelet', { status }),
    ],
  };
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata,
    spec: withTokenVolume(placed, serial.toString(36).padStart(5, 'x')),
    status: isPending ? { phase: 'Pending', qosClass: 'Burstable' } : status,
  };
}

export interface StuckRollout {
  readonly pod: Json & { readonly metadata: { readonly namespace: string; readonly name: string } };
  readonly replicaSet: Json;
  readonly deployment: Json;
  readonly formerDeployment: Json;
}

/**
 * A new template that fits no node, with its first pod. Each fix for that pod goes to the template and is played
 * to the end of the rollout, which few fixes of the cluster's own Pending pods are.
 */
export function stuckRollout(workload: BenchWorkload, shape: Shape): StuckRollout {
  const [deployment, replicaSet] = controllersOf(workload, shape, true);
  const owner = `${workload.name}-${STUCK_HASH}`;
  const metadata = {
    name: `${owner}-00000`,
    namespace: workload.namespace,
    uid: randomUUID(),
    creationTimestamp: CREATED,
    labels: labelsOf(workload, 0, STUCK_HASH),
    ownerReferences: [ownerReference('ReplicaSet', owner)],
  };
  return {
    pod: { ...benchPod({ ...workload, hasPending: true }, REPLICAS - 1, shape), metadata },
    replicaSet: { ...replicaSet, spec: { ...(replicaSet.spec as Json), replicas: 1 } },
    deployment,
    formerDeployment: controllersOf(workload, shape)[0],
  };
}

/** A production-shaped cluster, one object at a time. */
export function* benchObjects(shape: Shape): Iterable<Json> {
  for (let index = 0; index < (shape.namespaces ?? NAMESPACES); index++) {
    const metadata = { name: `team-${index}`, uid: randomUUID(), creationTimestamp: CREATED };
    yield { apiVersion: 'v1', kind: 'Namespace', metadata, status: { phase: 'Active' } };
  }
  for (let index = 0; index < nodeCount(shape); index++) yield benchNode(index, shape);
  for (let index = 0; index < workloadCount(shape); index++) {
    const workload = workloadAt(index, shape.namespaces);
    yield* controllersOf(workload, shape);
    for (let replica = 0; replica < REPLICAS; replica++) yield benchPod(workload, replica, shape);
  }
}
