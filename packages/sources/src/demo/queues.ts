import { DAY, head, type DemoObject } from './object.ts';

const KUEUE = 'kueue.x-k8s.io/v1beta2';

/** The queue in which ml/batch-scoring waits its turn. */
export function queues(now: number): DemoObject[] {
  const created = now - 30 * DAY;
  const quotas = { cpu: '64', memory: '128Gi' };
  const resources = Object.entries(quotas).map(([name, nominalQuota]) => ({ name, nominalQuota }));
  return [
    { ...head(KUEUE, 'ResourceFlavor', { name: 'spot', created }), spec: { nodeLabels: { pool: 'spot' } } },
    {
      ...head(KUEUE, 'ClusterQueue', { name: 'shared', created }),
      spec: {
        resourceGroups: [{ coveredResources: Object.keys(quotas), flavors: [{ name: 'spot', resources }] }],
      },
    },
    {
      ...head(KUEUE, 'LocalQueue', { name: 'batch', namespace: 'ml', created }),
      spec: { clusterQueue: 'shared' },
    },
  ];
}
