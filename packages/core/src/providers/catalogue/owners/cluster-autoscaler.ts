import type { KnownTaint } from '../known-taint.ts';

const userSet = {
  effects: ['NoSchedule'],
  owner: 'whoever set it',
  reverted: 'no',
  onRemoval: 'The autoscaler does not put it back.',
  remedy: 'Ask whoever set it what should clear it.',
} as const;

export const CLUSTER_AUTOSCALER: readonly KnownTaint[] = [
  {
    key: 'ToBeDeletedByClusterAutoscaler',
    effects: ['NoSchedule'],
    category: 'termination',
    meaning: 'The autoscaler is draining the node to delete it. The value is the time when it began.',
    owner: 'cluster-autoscaler',
    reverted: 'unknown',
    onRemoval: 'Expect the deletion to go on all the same.',
    remedy: 'Wait. The autoscaler clears the taint if the deletion fails, or when it restarts.',
    unverified: 'That the deletion goes on after the taint is removed.',
  },
  {
    key: 'DeletionCandidateOfClusterAutoscaler',
    effects: ['PreferNoSchedule'],
    category: 'autoscaler',
    meaning: 'The autoscaler finds the node unneeded, and may delete it. The value is the time since when.',
    owner: 'cluster-autoscaler',
    reverted: 'yes',
    onRemoval: 'The autoscaler puts it back while the node is unneeded.',
    remedy: 'Nothing needs doing: pods can still be placed on the node.',
  },
  {
    ...userSet,
    key: 'startup-taint.cluster-autoscaler.kubernetes.io/*',
    category: 'start-up',
    meaning: 'The node is still starting. The autoscaler leaves this taint out of its node templates.',
  },
  {
    ...userSet,
    key: 'ignore-taint.cluster-autoscaler.kubernetes.io/*',
    category: 'start-up',
    meaning: 'The older form of a start-up taint that the autoscaler leaves out of its node templates.',
  },
  {
    ...userSet,
    key: 'status-taint.cluster-autoscaler.kubernetes.io/*',
    category: 'autoscaler',
    meaning:
      'The node should take no pods for now. The autoscaler leaves this taint out of its node templates.',
  },
];
