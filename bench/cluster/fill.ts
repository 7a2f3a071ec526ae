import { startCluster, waitFor, type KubeObject, type TestCluster } from '@taintmap/test-cluster';
import type { Shape } from './nodes.ts';
import { benchObjects } from './objects.ts';

const BATCH = 100;

function keyOf({ kind = '', metadata }: KubeObject): string {
  const resource = kind === 'Node' ? 'minions' : `${kind.toLowerCase()}s`;
  return ['/registry', resource, metadata?.namespace, metadata?.name].filter(Boolean).join('/');
}

function base64(text: string): string {
  return Buffer.from(text).toString('base64');
}

function* batches(shape: Shape): Generator<KubeObject[]> {
  let batch: KubeObject[] = [];
  for (const object of benchObjects(shape)) {
    if (batch.push(object) < BATCH) continue;
    yield batch;
    batch = [];
  }
  yield batch;
}

/**
 * Writes the objects straight into etcd, which is ten times quicker than creating them one by one. The API
 * server decodes each into its watch cache as it would any other, and serves every read from there.
 */
export async function startFilledCluster(shape: Shape): Promise<TestCluster> {
  const cluster = await startCluster({
    etcd: { flags: ['--quota-backend-bytes=8589934592', '--max-request-bytes=10485760'] },
    apiServer: { env: { GOMEMLIMIT: '11GiB' } },
  });
  const queue = batches(shape);
  let last: KubeObject | undefined;
  const write = async (): Promise<void> => {
    for (const batch of queue) {
      last = batch.at(-1) ?? last;
      const success = batch.map((object) => ({
        requestPut: { key: base64(keyOf(object)), value: base64(JSON.stringify(object)) },
      }));
      const response = await fetch(`${cluster.etcd}/v3/kv/txn`, {
        method: 'POST',
        body: JSON.stringify({ success }),
      });
      const answer = await response.text();
      if (!response.ok) throw new Error(`etcd refused a batch: ${answer}`);
    }
  };
  await write();
  const path = `/api/v1/namespaces/${last?.metadata?.namespace}/pods/${last?.metadata?.name}?resourceVersion=0`;
  await waitFor(
    'the watch cache to hold every pod',
    async () => (await cluster.api.request('GET', path)).status === 200,
    900_000,
  );
  return cluster;
}
