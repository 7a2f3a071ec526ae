import { ALL_KINDS, KINDS } from '@taintmap/core';
import { autoscalerStatus } from '@taintmap/core/testing';
import { waitFor } from '@taintmap/test-cluster';
import { beforeAll, expect, test } from 'vitest';
import { runCli } from '../../../../apps/cli/src/testing/built-cli.ts';
import { node, pod, reach, useRig } from './testing/rig.ts';

const rig = useRig();

const may = (verbs, ...resources) => ({ apiGroups: ['*'], resources, verbs });
const read = (...resources) => may(['list', 'watch'], ...resources);
const readAllBut = (...hidden) =>
  read(...ALL_KINDS.map((kind) => KINDS[kind].resource).filter((resource) => !hidden.includes(resource)));

const podsOf = (source) =>
  [...source.view().pods()].map(({ namespace, name }) => `${namespace}/${name}`).toSorted();
const taintmap = (user, ...args) => runCli([...args, '--kubeconfig', user.kubeconfig]);

beforeAll(() =>
  rig.cluster.create([
    { ...node('a'), status: { allocatable: { cpu: '4', memory: '8Gi', pods: '20' } } },
    node('empty'),
    ...['shop', 'ml', 'secret'].map((namespace) => pod('web', namespace, { nodeName: 'a' })),
    pod('db', 'secret', { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }] }),
  ]),
);

test('pods in some namespaces only: those are shown and watched, and the rest is marked unknown', async () => {
  const user = await rig.cluster.addUser('tenant', {
    rules: [read('nodes', 'namespaces')],
    namespaceRules: { shop: [read('pods')], ml: [read('pods')] },
  });
  const proxy = await rig.proxy({ token: user.token });
  const source = await rig.load(proxy.kubeconfig);
  expect(podsOf(source)).toEqual(['ml/web', 'shop/web']);
  expect(source.view().coverage('Pod')).toMatchObject({ state: 'partial', namespaces: ['ml', 'shop'] });
  expect(source.view().isComplete('Pod', 'secret')).toBe(false);
  expect(source.status().notices[0]).toBe(
    'Only the pods in ml and shop are shown: the permission to list pods in the whole cluster is missing.',
  );
  expect(proxy.calls.filter(({ path }) => path.includes('/namespaces/secret'))).toEqual([]);

  await rig.cluster.create([pod('later', 'ml')]);
  await waitFor('the new pod', () => source.view().pod('ml', 'later'));
  await rig.cluster.api.delete('/api/v1/namespaces/ml/pods/later');
  await waitFor('its deletion', () => !source.view().pod('ml', 'later'));
});

test('the pods of each namespace do not wait for its other kinds', async () => {
  const namespaceRules = Object.fromEntries(['shop', 'ml', 'secret'].map((name) => [name, [read('*')]]));
  const { token } = await rig.cluster.addUser('owner', {
    rules: [read('nodes', 'namespaces')],
    namespaceRules,
  });
  const proxy = await rig.proxy({ token });
  proxy.inject(
    ({ path, resource }) => path.includes('/namespaces/') && resource !== 'pods',
    () => {},
  );
  const source = rig.open(proxy.kubeconfig, { timing: { list: 600_000 } });
  await rig.cluster.create([pod('prompt', 'shop')]);
  await waitFor('a watch of pods', () =>
    proxy.calls.some((call) => call.isWatch && call.resource === 'pods'),
  );
  await waitFor('the new pod', () => source.view().pod('shop', 'prompt'));
  await rig.cluster.api.delete('/api/v1/namespaces/shop/pods/prompt');
  await waitFor('its deletion', () => !source.view().pod('shop', 'prompt'));
});

test("without the right to list namespaces, those of the user's contexts and of -n are tried", async () => {
  const everywhere = { shop: [read('pods')], ml: [read('pods')], secret: [read('pods')] };
  const user = await rig.cluster.addUser('blind', { namespace: 'shop', namespaceRules: everywhere });
  expect(podsOf(await rig.load(user.kubeconfig))).toEqual(['shop/web']);

  const { context } = rig.cluster;
  const sibling = { name: 'ml', context: { cluster: context, user: context, namespace: 'ml' } };
  const env = { KUBECONFIG: `${user.kubeconfig}:${rig.file(JSON.stringify({ contexts: [sibling] }))}` };
  expect(podsOf(await rig.load(undefined, { env }))).toEqual(['ml/web', 'shop/web']);

  const { stdout } = await taintmap(user, 'explain', 'db', '-n', 'secret', '-o', 'json');
  expect(JSON.parse(stdout).pods).toMatchObject([{ name: 'db', state: 'unknown' }]);
});

test('no nodes: pods are shown, the missing permission is named, and edits are off', async () => {
  const user = await rig.cluster.addUser('nodeless', { rules: [readAllBut('nodes')] });
  const source = await rig.load(user.kubeconfig);
  expect(podsOf(source)).toHaveLength(4);
  expect(source.view().coverage('Node')).toEqual({
    state: 'unknown',
    reason: 'you have no permission to list nodes',
  });
  expect(source.status()).toMatchObject({
    ready: true,
    freshness: { state: 'live' },
    edit: { allowed: false, reason: expect.stringContaining('no permission to patch nodes') },
    notices: ['No nodes are shown: the permission to list nodes in the whole cluster is missing.'],
  });
});

test('no volumes: a claim rules out no node, and is listed as not checked', async () => {
  const hidden = ['persistentvolumeclaims', 'persistentvolumes', 'storageclasses'];
  const user = await rig.cluster.addUser('diskless', { rules: [readAllBut(...hidden)] });
  const explain = async (who) => {
    const { stdout, stderr } = await taintmap(who, 'explain', 'db', '-o', 'json');
    return { ...JSON.parse(stdout).pods[0], stderr };
  };
  expect(await explain(rig.cluster)).toMatchObject({ feasibleNodes: [], notChecked: [], stderr: '' });
  const { feasibleNodes, notChecked, stderr } = await explain(user);
  expect(feasibleNodes).toEqual(['a']);
  expect(notChecked.join()).toContain('no permission to list persistentvolumeclaims');
  for (const resource of hidden) expect(stderr).toContain(resource);
});

test('list without watch: changes come by polling, deletions included', async () => {
  const user = await rig.cluster.addUser('poller', { rules: [may(['list'], 'nodes', 'pods')] });
  const kinds = ['Node', 'Pod'];
  const proxy = await rig.proxy({ token: user.token });
  const source = await rig.load(proxy.kubeconfig, { kinds, timing: { recheck: 600_000 } });
  await waitFor('the notice', () =>
    source
      .status()
      .notices.some((notice) => notice.includes('permission to watch nodes and pods is missing')),
  );
  await rig.cluster.create([node('polled')]);
  await rig.expectCurrent(source, kinds);
  await rig.cluster.api.delete('/api/v1/nodes/polled');
  await rig.expectCurrent(source, kinds);
  expect(proxy.calls.filter(({ isWatch }) => isWatch)).toHaveLength(2);

  proxy.inject(
    () => true,
    (call) => call.cut(),
  );
  await reach(source, 'stale', 'unreachable');
  proxy.heal();
  await rig.expectCurrent(source, kinds);
});

test('rights that are granted or taken away take effect with no restart', async () => {
  const user = await rig.cluster.addUser('promoted', { rules: [read('nodes', 'namespaces')] });
  const kinds = ['Node', 'Pod'];
  const source = await rig.load(user.kubeconfig, { kinds, timing: { recheck: 200, watch: 1000 } });
  expect(podsOf(source)).toEqual([]);

  await rig.cluster.grant(user.username, { namespaceRules: { shop: [read('pods')] } });
  await waitFor('one namespace', () => podsOf(source).join() === 'shop/web');

  await rig.cluster.kubectl(
    'create',
    'clusterrolebinding',
    'promoted',
    '--clusterrole=cluster-admin',
    `--user=${user.username}`,
  );
  await waitFor('all rights', () => source.status().edit.allowed && source.view().isComplete('Pod'));
  await rig.expectCurrent(source, kinds);
  expect(source.status().notices).toEqual([]);

  await rig.cluster.kubectl('delete', 'clusterrolebinding', 'promoted');
  await waitFor(
    'one namespace again',
    () => podsOf(source).join() === 'shop/web' && !source.status().edit.allowed,
  );
  expect(source.view().isComplete('Pod')).toBe(false);
});

test('an eviction preview that cannot see every pod says so, and needs confirmation', async () => {
  const user = await rig.cluster.addUser('half-sighted', {
    rules: [may(['get', 'list', 'watch', 'patch'], 'nodes')],
    namespace: 'shop',
    namespaceRules: { shop: [read('pods')] },
  });
  const { code, stdout, stderr } = await taintmap(user, 'taint', 'nodes', 'empty', 'a=b:NoExecute');
  expect(code).toBe(1);
  expect(stdout + stderr).toContain('no permission to list pods outside shop');
  expect(stderr).toContain('--yes');
  expect((await rig.cluster.api.get('/api/v1/nodes/empty')).spec.taints).toBeUndefined();
});

test("of ConfigMaps only the autoscaler's status is asked for, and its refusal is no notice", async () => {
  const status = autoscalerStatus(['web', 1, 3]);
  await rig.cluster.create([status, { ...status, metadata: { name: 'other', namespace: 'kube-system' } }]);
  const byName = { ...read('configmaps'), resourceNames: [status.metadata.name] };
  const rules = [readAllBut('configmaps')];
  for (const [name, rights, count] of [
    ['everywhere', { rules: [...rules, byName] }, 1],
    ['in-kube-system', { rules, namespaceRules: { 'kube-system': [byName] } }, 1],
    ['nowhere', { rules }, 0],
  ]) {
    const source = await rig.load((await rig.cluster.addUser(name, rights)).kubeconfig);
    expect(source.view().all('ConfigMap').size, name).toBe(count);
    expect(source.status().notices, name).toEqual([]);
  }
});

test('a pod that its kubelet rejects is kept until it is deleted', async () => {
  const path = '/api/v1/namespaces/shop/pods/rejected';
  const source = await rig.load(rig.cluster.kubeconfig);
  await rig.cluster.create([pod('rejected', 'shop')]);
  await rig.cluster.api.patch(`${path}/status`, {
    status: { phase: 'Failed', reason: 'OutOfcpu', message: 'no room' },
  });
  const [failed] = await waitFor('the failure', () => source.view().failedPods.values().next().value);
  expect(failed).toMatchObject({ name: 'rejected', failure: { reason: 'OutOfcpu', message: 'no room' } });
  await rig.cluster.api.delete(path);
  await waitFor('its deletion', () => source.view().failedPods.size === 0);
});
