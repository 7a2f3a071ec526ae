import { execFile } from 'node:child_process';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { DUMP_COMMAND } from '@taintmap/core';
import { node, pod } from '@taintmap/core/testing';
import { binaryFolder, startCluster, waitFor } from '@taintmap/test-cluster';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { runCli } from '../testing/built-cli.ts';

const ZONE = 'topology.kubernetes.io/zone';
const accessModes = ['ReadWriteOnce'];
const inZoneB = { matchExpressions: [{ key: ZONE, operator: 'In', values: ['b'] }] };
const using = (claimName) => ({ volumes: [{ name: 'data', persistentVolumeClaim: { claimName } }] });

let cluster;

async function shell(command) {
  const env = {
    PATH: binaryFolder() + delimiter + process.env.PATH,
    KUBECONFIG: cluster.kubeconfig,
    HOME: cluster.folder,
  };
  await promisify(execFile)('sh', ['-ec', command], { env, cwd: cluster.folder });
  return ['-f', join(cluster.folder, 'cluster.json')];
}

async function answers(source) {
  const { pods } = JSON.parse((await runCli(['explain', ...source, '-o', 'json'])).stdout);
  return pods.map(({ name, state, check, summary, predictedMessage, notChecked, newNode }) => ({
    name,
    state,
    check,
    summary,
    predictedMessage,
    notChecked,
    newNode,
  }));
}

beforeAll(async () => {
  cluster = await startCluster();
  await cluster.create([
    node('a', { labels: { [ZONE]: 'a' } }),
    {
      apiVersion: 'v1',
      kind: 'PersistentVolume',
      metadata: { name: 'disk' },
      spec: {
        accessModes,
        capacity: { storage: '1Gi' },
        csi: { driver: 'disks.example.com', volumeHandle: 'disk' },
        claimRef: { namespace: 'default', name: 'data' },
        nodeAffinity: { required: { nodeSelectorTerms: [inZoneB] } },
      },
    },
    {
      apiVersion: 'v1',
      kind: 'PersistentVolumeClaim',
      metadata: {
        name: 'data',
        namespace: 'default',
        annotations: { 'pv.kubernetes.io/bind-completed': 'yes' },
      },
      spec: { accessModes, resources: { requests: { storage: '1Gi' } }, volumeName: 'disk' },
      status: { phase: 'Bound' },
    },
    pod('zoned', using('data')),
    pod('unclaimed', using('missing')),
    pod('burst', { nodeSelector: { pool: 'burst' } }),
  ]);
  // One that ran already could meet a pod before its claim, and word the refusal otherwise a second later.
  await cluster.startScheduler();
  await waitFor('the refusals', async () =>
    (await cluster.api.get('/api/v1/pods')).items.every(({ status }) => status.conditions?.[0]?.message),
  );
}, 240_000);

afterAll(() => cluster?.stop());

it('the suggested dump gives the live answers, with and without the custom resources of an autoscaler', async () => {
  const live = ['--kubeconfig', cluster.kubeconfig];
  const plain = await answers(await shell(DUMP_COMMAND));
  expect(plain.map(({ state }) => state)).toEqual(['unschedulable', 'unschedulable', 'unschedulable']);
  expect(plain).toEqual(await answers(live));

  const spec = { template: { metadata: { labels: { pool: 'burst' } }, spec: {} } };
  await cluster.create([
    { apiVersion: 'karpenter.sh/v1', kind: 'NodePool', metadata: { name: 'burst' }, spec },
  ]);
  const pooled = await answers(await shell(DUMP_COMMAND));
  expect(pooled).not.toEqual(plain);
  expect(pooled).toEqual(await answers(live));
}, 120_000);

it('without volumes a pod that the scheduler refused is unknown, and never green', async () => {
  const pods = await answers(await shell('kubectl get nodes,pods -A -o json > cluster.json'));
  expect(pods.find(({ name }) => name === 'zoned')).toMatchObject({ state: 'unknown', check: 'unknown' });
});
