import { kubeconfigFor, waitFor } from '@taintmap/test-cluster';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import {
  BREAKAGES,
  brokenKubeconfig,
} from '../../../../packages/sources/src/live/testing/broken-kubeconfigs.ts';
import { node, pod, useRig } from '../../../../packages/sources/src/live/testing/rig.ts';
import { runCli, serveCli } from '../testing/built-cli.ts';

const rig = useRig();
const status = { allocatable: { cpu: '4', memory: '8Gi', pods: '20' } };

beforeAll(() =>
  rig.cluster.create([
    { ...node('plain'), status },
    { ...node('gpu', { taints: [{ key: 'gpu', effect: 'NoSchedule' }] }), status },
    pod('waiting'),
    {
      apiVersion: 'cluster.x-k8s.io/v1beta2',
      kind: 'Machine',
      metadata: { name: 'm', namespace: 'default' },
    },
  ]),
);

async function serve(args, options?) {
  const server = await serveCli(args, options);
  onTestFinished(() => server.stop());
  return server;
}

/** The admin's context is the current one, and `other` reaches the same cluster through the proxy. */
async function twoContexts() {
  const proxy = await rig.proxy();
  const { caFile, token, kubeconfig } = rig.cluster;
  const other = kubeconfigFor(
    'other',
    { server: proxy.server, 'certificate-authority': caFile },
    { token },
    'shop',
  );
  return { proxy, env: { KUBECONFIG: `${kubeconfig}:${rig.file(other)}` } };
}

const liveSources = async (server) =>
  (await server.json('/sources')).sources.filter(({ type }) => type === 'live');

describe('with no kubeconfig', () => {
  test('serve opens the demo and says so', async () => {
    const server = await serve([]);
    expect(await server.json('/status')).toMatchObject({ type: 'demo' });
    expect(server.output.stderr).toContain('No kubeconfig was found');
  });

  test.each([
    [['lint'], 'No kubeconfig with a context was found'],
    [['serve', '--context', 'prod'], 'No kubeconfig with a context was found'],
    [['serve', '--kubeconfig', 'absent'], 'The kubeconfig absent does not exist'],
  ])('%j fails and says why', async (args, words) => {
    expect(await runCli(args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(words) });
  });
});

test('serve opens the current context, and contacts another only when a page asks for it', async () => {
  const { proxy, env } = await twoContexts();
  const server = await serve([], { env });
  await server.ready();
  expect(await server.json('/status')).toMatchObject({
    name: rig.cluster.context,
    counts: { nodes: 2, pods: 1 },
  });
  const sources = await liveSources(server);
  expect(sources.map(({ name }) => name)).toEqual([rig.cluster.context, 'other']);
  expect(proxy.calls).toEqual([]);
  await waitFor(
    'the other context',
    async () => (await server.json(`/sources/${sources[1].id}/status`)).ready,
  );
  expect(proxy.calls.map(({ resource }) => resource)).toContain('pods');
});

test('--context is the only context on offer', async () => {
  const { env } = await twoContexts();
  expect(await liveSources(await serve(['--context', 'other'], { env }))).toMatchObject([{ name: 'other' }]);
});

describe('-f', () => {
  const input = JSON.stringify({ ...pod('planned'), metadata: { name: 'planned' } });

  test("with --context lays the files over that cluster, in the context's namespace", async () => {
    const { env } = await twoContexts();
    const { stdout } = await runCli(['explain', '-f', '-', '--context', 'other', '-o', 'json'], {
      env,
      input,
    });
    expect(JSON.parse(stdout).pods).toMatchObject([
      { namespace: 'shop', name: 'planned', feasibleNodes: ['plain'] },
    ]);
  });

  test('alone contacts no cluster', async () => {
    const proxy = await rig.proxy();
    const args = ['explain', '-f', '-', '--kubeconfig', proxy.kubeconfig];
    expect(await runCli([...args, '--check'], { input })).toMatchObject({ code: 3 });
    const refused = await runCli([...args, '--management-context', rig.cluster.context], { input });
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('Add --context') });
    expect(proxy.calls).toEqual([]);
  });
});

describe('--management-context', () => {
  test("is asked for Cluster API's objects and nothing else", async () => {
    const { proxy, env } = await twoContexts();
    const { stdout } = await runCli(['snapshot', '--management-context', 'other'], { env });
    expect(JSON.parse(stdout).items.map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(['Machine', 'Node']),
    );
    expect(proxy.calls.map(({ resource }) => resource)).toContain('machines');
    expect(proxy.calls.filter(({ path }) => !/^\/apis($|.*cluster\.x-k8s\.io)/.test(path))).toEqual([]);
  });

  test('that cannot be reached costs only those objects', async () => {
    const { proxy, env } = await twoContexts();
    await proxy.close();
    const { code, stderr } = await runCli(['explain', '--management-context', 'other'], { env });
    expect(code).toBe(0);
    expect(stderr).toMatch(/Could not read machines\.cluster\.x-k8s\.io.*the connection was refused/);
  });
});

test.each(Object.entries(BREAKAGES))('%s has its own message and next step', async (breakage, words) => {
  const kubeconfig = brokenKubeconfig(rig.cluster, await rig.proxy(), breakage);
  const { code, stdout, stderr } = await runCli(['lint', '--kubeconfig', kubeconfig]);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  const phrases = Object.values(BREAKAGES).flat();
  expect(phrases.filter((phrase) => stderr.includes(phrase))).toEqual(words);

  const server = await serve(['--kubeconfig', kubeconfig]);
  await waitFor('the message', () => words.every((phrase) => server.output.stderr.includes(phrase)));
  expect((await server.json('/status')).freshness).toMatchObject({
    state: 'failed',
    problem: { code: breakage },
  });
  expect((await fetch(`${server.origin}/readyz`)).ok).toBe(breakage === 'forbidden');
});
