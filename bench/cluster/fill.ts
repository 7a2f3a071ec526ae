import { startCluster, waitFor, type KubeObject, type TestCluster } from '@taintmap/test-cluster';
import { store } from './etcd.ts';
import type { Shape } from './nodes.ts';
import { benchObjects } from './objects.ts';

const BATCH = 100;

function* batches(shape: Shape): Generator<KubeObject[]> {
  let batch: KubeObject[] = [];
  for (const object of benchObjects(shape)) {
    if (batch.push(object) < BATCH) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

export async function startFilledCluster(shape: Shape, flags: readonly string[] = []): Promise<TestCluster> {
  const cluster = await startCluster({
    etcd: { flags: ['--quota-backend-bytes=8589934592', '--max-request-bytes=10485760'] },
    // Keeps 150,000 pods, etcd and the rest within 24 GiB.
    apiServer: { flags, env: { GOMEMLIMIT: '15GiB' } },
  });
  let last: KubeObject['metadata'];
  let written = Promise.resolve();
  // The next batch is made while etcd takes this one.
  for (const batch of batches(shape)) {
    await written;
    written = store(cluster, batch);
    last = batch.at(-1)?.metadata;
  }
  await written;
  const path = `/api/v1/namespaces/${last?.namespace}/pods/${last?.name}?resourceVersion=0`;
  const isCached = async (): Promise<boolean> => (await cluster.api.request('GET', path)).status === 200;
  await waitFor('the watch cache to hold every pod', isCached, 900_000);
  return cluster;
}
