import type { KnownTaint } from '../known-taint.ts';

const gke = {
  effects: ['NoSchedule'],
  category: 'reserved',
  owner: 'GKE',
  reverted: 'unknown',
  onRemoval: "Whether GKE puts it back is not known. The pool's next node has it.",
  unverified: 'All of it: the taint is commonly seen, and was not confirmed from a primary source.',
} as const;

const interruptible = 'Tolerate it in workloads that survive an interruption.';

export const GOOGLE: readonly KnownTaint[] = [
  {
    ...gke,
    key: 'kubernetes.io/arch',
    value: 'arm64',
    meaning: 'Keeps images that were not built for Arm off Arm nodes.',
    remedy: 'Select kubernetes.io/arch=arm64 in the workload, and GKE adds the toleration.',
    unverified: undefined,
    system: true,
  },
  {
    ...gke,
    key: 'cloud.google.com/impending-node-termination',
    category: 'termination',
    meaning: 'Google Cloud is about to stop the instance.',
    onRemoval: 'Removing it does not keep the instance running.',
    remedy: 'Let the node drain.',
    unverified: 'Its effect, and whether GKE puts it back.',
  },
  {
    ...gke,
    key: 'cloud.google.com/gke-spot',
    value: 'true',
    meaning: 'A Spot node, which Google Cloud can take back at short notice.',
    remedy: interruptible,
  },
  {
    ...gke,
    key: 'cloud.google.com/gke-preemptible',
    value: 'true',
    meaning: 'A preemptible node, which Google Cloud can take back at short notice.',
    remedy: interruptible,
  },
  {
    ...gke,
    key: 'sandbox.gke.io/runtime',
    value: 'gvisor',
    meaning: 'Keeps the node for pods that run in the gVisor sandbox.',
    remedy: 'Set runtimeClassName: gvisor, which brings the toleration.',
    system: true,
  },
  {
    ...gke,
    key: 'components.gke.io/gke-managed-components',
    value: 'true',
    meaning: "Keeps the node for GKE's own components.",
    remedy: 'Run applications in another pool.',
    system: true,
  },
];
