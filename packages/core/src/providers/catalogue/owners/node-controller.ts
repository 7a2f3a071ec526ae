import type { KnownTaint } from '../known-taint.ts';

const mirrored = {
  category: 'condition',
  owner: 'the node controller',
  reverted: 'yes',
  onRemoval: 'The node controller puts it back for as long as the condition holds.',
} as const;

export const NODE_CONTROLLER: readonly KnownTaint[] = [
  {
    ...mirrored,
    key: 'node.kubernetes.io/not-ready',
    effects: ['NoSchedule', 'NoExecute'],
    meaning: 'The kubelet reports that the node is not ready. Every new node starts with this taint.',
    remedy: 'Repair the kubelet, the container runtime or the network plugin.',
  },
  {
    ...mirrored,
    key: 'node.kubernetes.io/unreachable',
    effects: ['NoSchedule', 'NoExecute'],
    meaning: 'The kubelet has stopped reporting, so the state of the node is unknown.',
    remedy: 'Restore the machine, its kubelet or its network, or delete the Node if the machine is gone.',
  },
  {
    ...mirrored,
    key: 'node.kubernetes.io/memory-pressure',
    effects: ['NoSchedule'],
    meaning: 'The node is short of memory.',
    remedy: 'Free memory on the node, and look for pods that use much more than they request.',
  },
  {
    ...mirrored,
    key: 'node.kubernetes.io/disk-pressure',
    effects: ['NoSchedule'],
    meaning: 'The node is short of disk space or inodes.',
    remedy: 'Free disk space on the node (images, logs, emptyDir volumes), or enlarge its disk.',
  },
  {
    ...mirrored,
    key: 'node.kubernetes.io/pid-pressure',
    effects: ['NoSchedule'],
    meaning: 'The node is short of process IDs.',
    remedy: 'Find and stop the pod that leaks processes, and set a PID limit for pods.',
  },
  {
    ...mirrored,
    key: 'node.kubernetes.io/network-unavailable',
    effects: ['NoSchedule'],
    meaning: 'The pod network is not set up on the node.',
    remedy: "Repair the network plugin or the node's routes.",
  },
  {
    ...mirrored,
    key: 'node.kubernetes.io/unschedulable',
    effects: ['NoSchedule'],
    category: 'cordon',
    meaning: 'The node is cordoned, usually for maintenance or a drain.',
    onRemoval: 'The node controller puts it back for as long as the node is cordoned.',
    remedy: 'Uncordon the node once the work on it is done.',
  },
];
