import type { Labels, Taint } from '@taintmap/core';

export interface PoolTaint extends Taint {
  /** Only Cluster API has one. */
  readonly propagation?: 'Always' | 'OnInitialization';
}

export interface DemoPool {
  readonly name: string;
  readonly maker: 'KubeadmControlPlane' | 'MachineDeployment' | 'NodePool' | 'nodegroup';
  readonly size: number;
  readonly instance: string;
  readonly cpu: number;
  readonly memoryGi: number;
  readonly gpus?: number;
  readonly labels?: Labels;
  readonly taints: readonly PoolTaint[];
  /** The taints in its kubeadm configuration. */
  readonly joinsWith?: readonly Taint[];
}

export const CLUSTER = { name: 'demo', namespace: 'fleet' } as const;
export const ZONES = ['eu-west-1a', 'eu-west-1b', 'eu-west-1c'] as const;
export const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane';
export const AGENT_NOT_READY: Taint = {
  key: 'node.cilium.io/agent-not-ready',
  value: 'true',
  effect: 'NoExecute',
};

export const POOLS: readonly DemoPool[] = [
  {
    name: 'control-plane',
    maker: 'KubeadmControlPlane',
    size: 3,
    instance: 'm6i.xlarge',
    cpu: 4,
    memoryGi: 16,
    labels: { [CONTROL_PLANE]: '' },
    taints: [{ key: CONTROL_PLANE, effect: 'NoSchedule', propagation: 'OnInitialization' }],
  },
  {
    name: 'general',
    maker: 'MachineDeployment',
    size: 27,
    instance: 'm6i.4xlarge',
    cpu: 16,
    memoryGi: 64,
    taints: [],
  },
  {
    name: 'database',
    maker: 'MachineDeployment',
    size: 6,
    instance: 'r6i.4xlarge',
    cpu: 16,
    memoryGi: 128,
    taints: [{ key: 'dedicated', value: 'database', effect: 'NoSchedule', propagation: 'Always' }],
  },
  {
    name: 'ingress',
    maker: 'MachineDeployment',
    size: 3,
    instance: 'c6i.2xlarge',
    cpu: 8,
    memoryGi: 16,
    taints: [{ key: 'dedicated', value: 'ingress', effect: 'NoExecute', propagation: 'OnInitialization' }],
    joinsWith: [AGENT_NOT_READY],
  },
  {
    name: 'gpu',
    maker: 'nodegroup',
    size: 6,
    instance: 'g5.12xlarge',
    cpu: 48,
    memoryGi: 192,
    gpus: 4,
    taints: [{ key: 'nvidia.com/gpu', value: 'present', effect: 'NoSchedule' }],
  },
  {
    name: 'spot',
    maker: 'NodePool',
    size: 15,
    instance: 'c6a.4xlarge',
    cpu: 16,
    memoryGi: 32,
    labels: { 'karpenter.sh/capacity-type': 'spot' },
    taints: [{ key: 'capacity', value: 'spot', effect: 'NoSchedule' }],
  },
  {
    name: 'arm',
    maker: 'NodePool',
    size: 0,
    instance: 'c7g.4xlarge',
    cpu: 16,
    memoryGi: 32,
    labels: { 'kubernetes.io/arch': 'arm64', 'karpenter.sh/capacity-type': 'on-demand' },
    taints: [{ key: 'kubernetes.io/arch', value: 'arm64', effect: 'NoSchedule' }],
  },
];

export function nodeNamesOf(pool: DemoPool): string[] {
  return Array.from(
    { length: pool.size },
    (_, index) => `${pool.name}-${String(index + 1).padStart(2, '0')}`,
  );
}

/** The nodes that have something wrong with them. */
export const ODD_NODES = {
  failed: 'general-07',
  cordoned: 'general-12',
  impaired: 'general-19',
  unneeded: ['general-26', 'general-27'],
  oldMaster: 'control-plane-01',
  drifted: 'spot-09',
  stuckStarting: 'spot-15',
} as const;
