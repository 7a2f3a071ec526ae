import type { KnownTaint } from '../known-taint.ts';

const aks = {
  onlyThisValue: true,
  effects: ['NoSchedule'],
  category: 'reserved',
} as const;

export const AZURE: readonly KnownTaint[] = [
  {
    key: 'virtual-kubelet.io/provider',
    effects: ['NoSchedule'],
    category: 'reserved',
    meaning: "A virtual node, which hands its pods to a container service such as Azure's.",
    owner: 'the virtual kubelet',
    reverted: 'depends',
    onRemoval: 'It comes back when the virtual kubelet registers the node again.',
    remedy:
      'Tolerate it, and select type=virtual-kubelet, in workloads that can run there. Keep DaemonSets off.',
    unverified: 'Exactly when it comes back.',
    system: true,
  },
  {
    ...aks,
    key: 'kubernetes.azure.com/scalesetpriority',
    value: 'spot',
    meaning: 'A Spot node, which Azure can take back at short notice.',
    owner: 'AKS',
    reverted: 'yes',
    onRemoval: 'AKS treats it as a system taint, which cannot be removed.',
    remedy: 'Tolerate it in workloads that survive an interruption, and select the label of the same name.',
    unverified: 'How AKS keeps the taint in place.',
    system: true,
  },
  {
    ...aks,
    key: 'sku',
    value: 'gpu',
    meaning: 'By convention on AKS, keeps GPU nodes for the pods that need a GPU.',
    owner: "the node pool's configuration",
    reverted: 'depends',
    onRemoval: "On AKS, a pool's taint can be removed only through the AKS API.",
    remedy: 'Tolerate it in workloads that request a GPU, or update the pool.',
  },
];
