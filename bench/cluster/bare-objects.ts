/** Objects with only the fields that scheduling reads. */
import { POOL_LABEL } from './nodes.ts';
import type { Json } from './pod-parts.ts';

export const HOSTNAME = 'kubernetes.io/hostname';

export function bareNode(index: number, taints: readonly Json[] = []): Json {
  const name = `node-${index}`;
  const labels = {
    [HOSTNAME]: name,
    'topology.kubernetes.io/zone': `zone-${index % 3}`,
    [POOL_LABEL]: `pool-${index % 2}`,
  };
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, uid: name, labels },
    spec: { taints },
    status: {
      allocatable: { cpu: '4', memory: '16Gi', pods: '110' },
      conditions: [{ type: 'Ready', status: 'True' }],
    },
  };
}

export interface BareWorkload {
  readonly kind?: 'Deployment' | 'StatefulSet' | 'DaemonSet';
  readonly name: string;
  readonly replicas: number;
  readonly cpu?: string;
  readonly spec?: Json;
  /** The node of each replica. With none it is Pending. */
  readonly nodeOf?: (replica: number) => number;
}

function templateOf({ name, cpu = '100m', spec }: BareWorkload): { metadata: Json; spec: Json } {
  const containers = [{ name: 'main', image: 'app:1', resources: { requests: { cpu } } }];
  return { metadata: { labels: { app: name } }, spec: { containers, ...spec } };
}

/** As it is written, with no pods. */
export function manifestOf(workload: BareWorkload, metadata: Json = {}): Json {
  const { kind = 'Deployment', name, replicas } = workload;
  return {
    apiVersion: 'apps/v1',
    kind,
    metadata: { name, namespace: 'default', ...metadata },
    spec: { replicas, selector: { matchLabels: { app: name } }, template: templateOf(workload) },
  };
}

/** As a cluster holds it, with its pods. */
export function storedObjectsOf(workload: BareWorkload): Json[] {
  const { kind = 'Deployment', name, replicas, nodeOf } = workload;
  const owner = kind === 'Deployment' ? { kind: 'ReplicaSet', name: `${name}-1` } : { kind, name };
  const ownedBy = (ref: Json): Json[] => [{ apiVersion: 'apps/v1', ...ref, controller: true }];
  const controller = manifestOf(workload, { uid: name });
  const metadata = { name: owner.name, uid: owner.name, ownerReferences: ownedBy({ kind, name }) };
  const replicaSets = kind === 'Deployment' ? [{ ...controller, kind: owner.kind, metadata }] : [];
  const pods = Array.from({ length: replicas }, (_, replica) => {
    const podName = `${owner.name}-${replica}`;
    const ordinal = kind === 'StatefulSet' && { 'statefulset.kubernetes.io/pod-name': podName };
    return {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: {
        name: podName,
        uid: podName,
        labels: { app: name, ...ordinal },
        ownerReferences: ownedBy(owner),
      },
      spec: { ...templateOf(workload).spec, nodeName: nodeOf && `node-${nodeOf(replica)}` },
      status: nodeOf
        ? { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] }
        : { phase: 'Pending' },
    };
  });
  return [controller, ...replicaSets, ...pods];
}
