import type { KnownTaint } from '../known-taint.ts';

export const CLUSTER_API: readonly KnownTaint[] = [
  {
    key: 'node.cluster.x-k8s.io/uninitialized',
    effects: ['NoSchedule'],
    category: 'start-up',
    meaning: "Cluster API has not yet copied the Machine's labels to the node.",
    owner: 'Cluster API',
    reverted: 'no',
    onRemoval: 'Nothing puts it back, and pods can land on the node before its labels do.',
    remedy: "Check the node's Machine, and Cluster API's controller, in the management cluster.",
    agent: { name: "Cluster API's controller", scope: 'cluster', pattern: /^capi-controller-manager$/ },
  },
  {
    key: 'node.cluster.x-k8s.io/outdated-revision',
    effects: ['PreferNoSchedule'],
    category: 'autoscaler',
    meaning: 'The node belongs to an old MachineSet, which a rollout is replacing.',
    owner: 'Cluster API',
    reverted: 'yes',
    onRemoval: 'Cluster API puts it back until the node is replaced.',
    remedy: 'Let the rollout finish.',
  },
];
