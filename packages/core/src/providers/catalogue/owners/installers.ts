import type { KnownTaint } from '../known-taint.ts';

const kubeadm = {
  effects: ['NoSchedule'],
  category: 'control-plane',
  owner: 'kubeadm',
  reverted: 'no',
  onRemoval: 'Nothing puts it back, but a control-plane node that joins later has it.',
} as const;

const rke = {
  value: 'true',
  category: 'control-plane',
  owner: 'RKE',
  reverted: 'depends',
  onRemoval: 'The next run of RKE puts it back.',
  remedy: "Give the node the worker role in RKE's cluster configuration.",
} as const;

export const INSTALLERS: readonly KnownTaint[] = [
  {
    ...kubeadm,
    key: 'node-role.kubernetes.io/control-plane',
    meaning: 'Keeps ordinary workloads off the nodes that run the control plane.',
    remedy: 'Tolerate it in what has to run there. Remove it only on a small cluster.',
  },
  {
    ...kubeadm,
    key: 'node-role.kubernetes.io/master',
    meaning: 'The old name of the control-plane taint, which kubeadm dropped in 1.25.',
    onRemoval: 'Nothing puts it back.',
    remedy:
      'Tolerate node-role.kubernetes.io/control-plane as well, since one key does not cover the other, then move the nodes to it.',
  },
  {
    ...rke,
    key: 'node-role.kubernetes.io/etcd',
    effects: ['NoExecute'],
    meaning: 'An etcd node without the worker role.',
  },
  {
    ...rke,
    key: 'node-role.kubernetes.io/controlplane',
    effects: ['NoSchedule'],
    meaning: 'A control-plane node without the worker role. This key has no hyphen.',
  },
];
