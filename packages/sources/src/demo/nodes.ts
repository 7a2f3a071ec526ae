import { bareTaint, shortHash, taintId, type Labels, type Taint } from '@taintmap/core';
import { DAY, head, MINUTE, timestamp, type DemoObject } from './object.ts';
import { AGENT_NOT_READY, CLUSTER, nodeNamesOf, ODD_NODES, POOLS, ZONES, type DemoPool } from './pools.ts';

export function nodeCreated(name: string, now: number): number {
  if (name === ODD_NODES.stuckStarting) return now - 55 * MINUTE;
  return now - (name.startsWith('spot') ? 2 : 41) * DAY;
}

export const failedAt = (now: number): number => now - 20 * MINUTE;

function taintsOf(name: string, pool: DemoPool, now: number): Taint[] {
  const own = pool.taints.map(bareTaint);
  const stamped = (key: string, effect: string, time: number): Taint => ({
    key: `node.kubernetes.io/${key}`,
    effect,
    timeAdded: timestamp(time),
  });
  switch (name) {
    case ODD_NODES.failed:
      return ['NoSchedule', 'NoExecute'].map((effect) => stamped('unreachable', effect, failedAt(now)));
    case ODD_NODES.cordoned:
      return [stamped('unschedulable', 'NoSchedule', now - 190 * MINUTE)];
    case ODD_NODES.impaired:
      return [{ key: 'NodeWithImpairedVolumes', value: 'true', effect: 'NoSchedule' }];
    case ODD_NODES.unneeded[0]:
    case ODD_NODES.unneeded[1]: {
      const since = Math.floor(now / 1000) - Number(name.slice(-2)) * 9;
      return [
        { key: 'DeletionCandidateOfClusterAutoscaler', value: String(since), effect: 'PreferNoSchedule' },
      ];
    }
    case ODD_NODES.oldMaster:
      return [...own, { key: 'node-role.kubernetes.io/master', effect: 'NoSchedule' }];
    case ODD_NODES.drifted:
      return [];
    case ODD_NODES.stuckStarting:
      return [...own, AGENT_NOT_READY];
    default:
      return own;
  }
}

function conditionsOf(name: string, now: number): object[] {
  const isFailed = name === ODD_NODES.failed;
  const healthy = [
    ['MemoryPressure', 'False', 'KubeletHasSufficientMemory'],
    ['DiskPressure', 'False', 'KubeletHasNoDiskPressure'],
    ['PIDPressure', 'False', 'KubeletHasSufficientPID'],
    ['Ready', 'True', 'KubeletReady'],
  ];
  return healthy.map(([type, status, reason]) => ({
    type,
    status: isFailed ? 'Unknown' : status,
    reason: isFailed ? 'NodeStatusUnknown' : reason,
    message: isFailed ? 'Kubelet stopped posting node status.' : undefined,
    lastHeartbeatTime: timestamp(isFailed ? failedAt(now) - MINUTE : now),
    lastTransitionTime: timestamp(isFailed ? failedAt(now) : nodeCreated(name, now)),
  }));
}

function makerLabels(name: string, pool: DemoPool): Labels {
  if (pool.maker === 'nodegroup') return { 'eks.amazonaws.com/nodegroup': pool.name };
  if (pool.maker !== 'NodePool') return {};
  return {
    'karpenter.sh/nodepool': pool.name,
    'karpenter.sh/registered': 'true',
    ...(name !== ODD_NODES.stuckStarting && { 'karpenter.sh/initialized': 'true' }),
  };
}

/** The object that owns the pool's Machines. */
export function machineOwnerOf(pool: DemoPool): { readonly kind: string; readonly name: string } {
  return pool.maker === 'KubeadmControlPlane'
    ? { kind: pool.maker, name: pool.name }
    : { kind: 'MachineSet', name: `${pool.name}-7xk2p` };
}

function clusterApiAnnotations(name: string, pool: DemoPool): Labels | undefined {
  if (pool.maker === 'NodePool' || pool.maker === 'nodegroup') return undefined;
  const always = pool.taints.filter(({ propagation }) => propagation === 'Always');
  return {
    'cluster.x-k8s.io/cluster-name': CLUSTER.name,
    'cluster.x-k8s.io/cluster-namespace': CLUSTER.namespace,
    'cluster.x-k8s.io/machine': name,
    'cluster.x-k8s.io/owner-kind': machineOwnerOf(pool).kind,
    'cluster.x-k8s.io/owner-name': machineOwnerOf(pool).name,
    'cluster.x-k8s.io/taints-from-machine': always.map(taintId).toSorted().join(','),
  };
}

function nodeOf(name: string, pool: DemoPool, zone: string, now: number): DemoObject {
  const fixed = {
    pods: '110',
    'ephemeral-storage': '100Gi',
    ...(pool.gpus && { 'nvidia.com/gpu': `${pool.gpus}` }),
  };
  const labels = {
    'kubernetes.io/hostname': name,
    'kubernetes.io/os': 'linux',
    'kubernetes.io/arch': 'amd64',
    'node.kubernetes.io/instance-type': pool.instance,
    'topology.kubernetes.io/region': 'eu-west-1',
    'topology.kubernetes.io/zone': zone,
    pool: pool.name,
    ...makerLabels(name, pool),
    ...pool.labels,
  };
  const annotations = clusterApiAnnotations(name, pool);
  return {
    ...head('v1', 'Node', { name, labels, annotations, created: nodeCreated(name, now) }),
    spec: {
      providerID: `aws:///${zone}/i-0a1f3${shortHash(name)}`,
      taints: taintsOf(name, pool, now),
      ...(name === ODD_NODES.cordoned && { unschedulable: true }),
    },
    status: {
      capacity: { cpu: `${pool.cpu}`, memory: `${pool.memoryGi}Gi`, ...fixed },
      allocatable: { cpu: `${pool.cpu * 1000 - 100}m`, memory: `${pool.memoryGi - 1}Gi`, ...fixed },
      conditions: conditionsOf(name, now),
      nodeInfo: { kubeletVersion: 'v1.34.3' },
    },
  };
}

export function demoNodes(now: number): DemoObject[] {
  return POOLS.flatMap((pool) =>
    nodeNamesOf(pool).map((name, index) => nodeOf(name, pool, ZONES[index % ZONES.length] ?? ZONES[0], now)),
  );
}
