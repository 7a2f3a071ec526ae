import type { KnownTaint } from '../known-taint.ts';

export const CLOUD_CONTROLLER: readonly KnownTaint[] = [
  {
    key: 'node.cloudprovider.kubernetes.io/uninitialized',
    value: 'true',
    effects: ['NoSchedule'],
    category: 'start-up',
    meaning: 'The node waits for the cloud controller to give it its addresses, zone and provider ID.',
    owner: 'the cloud controller',
    reverted: 'no',
    onRemoval: 'Nothing puts it back, and the cloud controller then never initialises the node.',
    remedy: 'Repair the cloud-controller-manager, and check that it tolerates this taint.',
    agent: {
      name: 'the cloud-controller-manager',
      scope: 'cluster',
      pattern: /cloud-controller-manager|cloud-node-manager/,
    },
  },
  {
    key: 'node.cloudprovider.kubernetes.io/shutdown',
    effects: ['NoSchedule'],
    category: 'fault',
    meaning: 'The node is unready, and the cloud says that its instance is stopped.',
    owner: 'the cloud controller',
    reverted: 'yes',
    onRemoval: 'The cloud controller puts it back until the node is Ready again.',
    remedy: 'Start the instance, or delete it.',
  },
];
