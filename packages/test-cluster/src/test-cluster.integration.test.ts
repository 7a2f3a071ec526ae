import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startCluster, waitFor } from './index.ts';

let cluster;
beforeAll(async () => {
  cluster = await startCluster({ scheduler: true, controllerManager: true });
});
afterAll(() => cluster?.stop());

const template = { metadata: { labels: { app: 'web' } }, spec: { containers: [{ name: 'c', image: 'i' }] } };
const replicaSet = {
  apiVersion: 'apps/v1',
  kind: 'ReplicaSet',
  metadata: { name: 'web', namespace: 'shop', uid: 'from-a-dump' },
  spec: { selector: { matchLabels: { app: 'web' } }, template },
};
const pod = {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: {
    name: 'web-1',
    namespace: 'shop',
    ownerReferences: [{ apiVersion: 'apps/v1', kind: 'ReplicaSet', name: 'web', uid: 'from-a-dump' }],
  },
  spec: template.spec,
  status: { phase: 'Running' },
};
const node = {
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name: 'n1' },
  status: { capacity: { cpu: '4', pods: '10' }, conditions: [{ type: 'Ready', status: 'True' }] },
};

test('created objects keep their status and owners, the scheduler binds and the controller evicts', async () => {
  await cluster.create([pod, replicaSet, node]);
  const read = () => cluster.api.get('/api/v1/namespaces/shop/pods/web-1');
  const owner = await cluster.api.get('/apis/apps/v1/namespaces/shop/replicasets/web');
  expect(await read()).toMatchObject({
    metadata: { ownerReferences: [{ uid: owner.metadata.uid }] },
    status: { phase: 'Running' },
  });
  await waitFor('the binding', async () => (await read()).spec.nodeName === 'n1');
  await cluster.kubectl('taint', 'nodes', 'n1', 'out:NoExecute');
  await waitFor('the eviction', async () => (await read()).metadata.deletionTimestamp);
});

test('a custom kind is installed for its first object', async () => {
  await cluster.create([
    { apiVersion: 'karpenter.sh/v1', kind: 'NodePool', metadata: { name: 'p' }, spec: { a: 1 } },
  ]);
  expect((await cluster.api.get('/apis/karpenter.sh/v1/nodepools/p')).spec).toEqual({ a: 1 });
});

test('a user has the given rights and no others', async () => {
  const { token } = await cluster.addUser('viewer', {
    rules: [{ apiGroups: [''], resources: ['nodes'], verbs: ['list'] }],
  });
  const statusOf = async (path) =>
    (await cluster.api.request('GET', path, { headers: { authorization: `Bearer ${token}` } })).status;
  expect([await statusOf('/api/v1/nodes'), await statusOf('/api/v1/pods')]).toEqual([200, 403]);
});

test('a cluster ends and leaves nothing when its parent is killed', async () => {
  const script = `const { startCluster } = await import(${JSON.stringify(new URL('index.ts', import.meta.url))});
    const { folder, etcd } = await startCluster();
    console.log(JSON.stringify({ folder, etcd }));`;
  const parent = spawn(process.execPath, ['--import=tsx', '--input-type=module', '-e', script]);
  const { folder, etcd } = JSON.parse(String(await once(parent.stdout, 'data')));
  parent.kill('SIGKILL');
  await waitFor('the folder to go', () => !existsSync(folder));
  await expect(fetch(`${etcd}/health`)).rejects.toThrow('fetch failed');
});
