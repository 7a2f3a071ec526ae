import { demoObjects } from '@taintmap/sources/demo';
import type { TestCluster } from '@taintmap/test-cluster';
import { standInForKubelets } from './kubelets.ts';

// Without the Job controller, which would disown pods that it did not label itself.
const CONTROLLERS = [
  'taint-eviction',
  'node-lifecycle',
  'deployment',
  'replicaset',
  'statefulset',
  'daemonset',
  'disruption',
];

/** Puts the demo into an empty cluster and sets it going. Returns the way to stop the stand-in kubelets. */
export async function fillSandbox(cluster: TestCluster): Promise<() => Promise<void>> {
  // Controllers that started first would make pods of their own for the workloads that have none yet.
  await cluster.create(demoObjects(Date.now()));
  await Promise.all([
    cluster.startScheduler(),
    cluster.startControllerManager({ controllers: CONTROLLERS.map((name) => `${name}-controller`) }),
  ]);
  return standInForKubelets(cluster.api);
}
