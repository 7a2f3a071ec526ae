import { demoObjects } from '@taintmap/sources/demo';
import { startCluster, waitFor } from '@taintmap/test-cluster';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { fillSandbox } from './fill-sandbox.ts';

const demoPods = demoObjects(Date.now()).filter(({ kind }) => kind === 'Pod');
let cluster, stopKubelets;

beforeAll(async () => {
  cluster = await startCluster();
  stopKubelets = await fillSandbox(cluster);
}, 240_000);

afterAll(async () => {
  await stopKubelets?.();
  await cluster?.stop();
});

const pods = async (query = '') => (await cluster.api.get(`/api/v1/pods${query}`)).items;
const placed = (list) => list.map(({ metadata, spec }) => `${metadata.name} ${spec.nodeName}`).toSorted();
const messageOf = (pod) => pod.status.conditions?.find(({ type }) => type === 'PodScheduled')?.message;

it('gives each Pending pod of the demo the message that the real scheduler writes', async () => {
  const expected = demoPods.filter((pod) => pod.status.conditions?.[0].reason === 'Unschedulable');
  expect(expected.length).toBeGreaterThan(5);
  const real = await waitFor('the scheduler to judge every pod', async () => {
    const judged = (await pods('?fieldSelector=spec.nodeName%3D')).filter((pod) =>
      messageOf(pod)?.includes('preemption'),
    );
    return judged.length === expected.length && judged;
  });
  const lines = (list) =>
    list
      .map((pod) => `${pod.metadata.name} ${messageOf(pod).split(/ no new claims| preemption/)[0]}`)
      .toSorted();
  expect(lines(real)).toEqual(lines(expected));
});

it('is a cluster that the real controllers leave as it is', async () => {
  await waitFor('the controllers to count the DaemonSets', async () =>
    (await cluster.api.get('/apis/apps/v1/daemonsets')).items.every(
      ({ status }) => status.observedGeneration,
    ),
  );
  expect(placed(await pods())).toEqual(placed(demoPods));
});

it('replaces an evicted pod with one that runs', async () => {
  await cluster.kubectl('taint', 'nodes', 'general-01', 'test:NoExecute');
  const replicas = await waitFor('the storefront to be whole again', async () => {
    const all = await pods('?labelSelector=app%3Dstorefront');
    return (
      all.every(({ spec, status }) => spec.nodeName !== 'general-01' && status.phase === 'Running') && all
    );
  });
  expect(replicas).toHaveLength(72);
});

it('rolls out a changed template', async () => {
  const { items } = await cluster.api.get('/apis/apps/v1/deployments');
  const { namespace, name } = items.find(
    ({ spec, status }) => spec.replicas === 2 && status.readyReplicas === 2,
  ).metadata;
  const names = async () => (await pods(`?labelSelector=app%3D${name}`)).map(({ metadata }) => metadata.name);
  const before = await names();
  await cluster.kubectl('rollout', 'restart', `deployment/${name}`, '-n', namespace);
  await cluster.kubectl('rollout', 'status', `deployment/${name}`, '-n', namespace, '--timeout=100s');
  expect((await names()).filter((each) => !before.includes(each))).toHaveLength(2);
});
