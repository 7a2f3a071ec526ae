import type { KnownTaint } from '../known-taint.ts';

function interruption(name: string, meaning: string): KnownTaint {
  return {
    key: `aws-node-termination-handler/${name}`,
    effects: ['NoSchedule'],
    category: 'termination',
    meaning,
    owner: 'the AWS node termination handler',
    reverted: 'unknown',
    onRemoval: 'Removing it does not stop the interruption.',
    remedy: 'Let the node drain.',
    unverified: 'Whether the handler puts it back.',
  };
}

const eks = {
  onlyThisValue: true,
  effects: ['NoSchedule'],
  owner: 'EKS',
  reverted: 'unknown',
  onRemoval: 'Whether EKS puts it back is not known.',
  unverified: 'All of it: the taint is commonly seen, and was not confirmed from a primary source.',
} as const;

export const AWS: readonly KnownTaint[] = [
  {
    key: 'NodeWithImpairedVolumes',
    value: 'true',
    effects: ['NoSchedule'],
    category: 'fault',
    meaning: 'An EBS volume got stuck attaching to the node. Nothing ever clears this taint.',
    owner: 'the in-tree AWS provider',
    reverted: 'depends',
    onRemoval: 'It comes back when the next attachment times out.',
    remedy: 'Reboot or replace the node, then remove the taint by hand.',
  },
  interruption('spot-itn', 'AWS is about to take this Spot instance back.'),
  interruption('scheduled-maintenance', 'AWS has scheduled maintenance that interrupts the instance.'),
  interruption('asg-lifecycle-termination', 'Its Auto Scaling group is terminating the instance.'),
  interruption('rebalance-recommendation', 'AWS warns that this Spot instance is likely to be taken back.'),
  {
    ...eks,
    key: 'eks.amazonaws.com/compute-type',
    value: 'fargate',
    category: 'reserved',
    meaning: 'A Fargate node, made for the one pod that it runs.',
    remedy: 'Give the workload a Fargate profile or a node group. A toleration does not help.',
    system: true,
  },
  {
    ...eks,
    key: 'eks.amazonaws.com/nodegroup',
    value: 'unschedulable',
    category: 'termination',
    meaning: 'An update of the managed node group is replacing the node.',
    remedy: 'Let the update finish.',
  },
];
