import type { KnownTaint } from '../known-taint.ts';

const legacy = {
  effects: ['NoExecute'],
  category: 'fault',
  owner: 'an early node controller',
  reverted: 'no',
  onRemoval: 'Nothing puts it back: no current controller knows this key.',
  remedy: 'Check that the node is Ready, then remove the taint by hand.',
} as const;

const poolConvention = {
  effects: ['NoSchedule'],
  category: 'reserved',
  owner: "the node pool's configuration",
  reverted: 'depends',
  onRemoval: "That depends on the platform, and the pool's next node has it again.",
} as const;

/** Taints that people set, or have to clear, themselves. */
export const ADMINISTRATOR: readonly KnownTaint[] = [
  {
    key: 'node.kubernetes.io/out-of-service',
    value: 'nodeshutdown',
    effects: ['NoExecute', 'NoSchedule'],
    category: 'fault',
    meaning:
      'The machine was declared to be off. While it is unready, its terminating pods are deleted and their volumes detached by force.',
    owner: 'an administrator',
    reverted: 'no',
    onRemoval: 'Nothing puts it back, and nothing clears it either.',
    remedy: 'Add it only when the machine is certainly off. Remove it by hand once the node has recovered.',
  },
  {
    ...poolConvention,
    key: 'nvidia.com/gpu',
    value: 'present',
    meaning: 'Keeps GPU nodes for the pods that need a GPU.',
    remedy: 'Tolerate it with the operator Exists in workloads that request a GPU.',
  },
  {
    ...poolConvention,
    key: 'node.kubernetes.io/os',
    value: 'windows',
    meaning: 'Keeps Linux pods off Windows nodes.',
    remedy: 'In Windows workloads, tolerate it and select kubernetes.io/os=windows.',
    system: true,
  },
  {
    ...poolConvention,
    key: 'CriticalAddonsOnly',
    value: 'true',
    effects: ['NoSchedule', 'NoExecute'],
    meaning: "Keeps a system pool for the cluster's own add-ons, on AKS, EKS Auto Mode and k3s.",
    remedy: 'Run applications in another pool.',
    system: true,
  },
  {
    ...legacy,
    key: 'node.alpha.kubernetes.io/notReady',
    meaning: 'The early name of node.kubernetes.io/not-ready.',
  },
  {
    ...legacy,
    key: 'node.alpha.kubernetes.io/unreachable',
    meaning: 'The early name of node.kubernetes.io/unreachable.',
  },
];
