import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { node } from '@taintmap/core/testing';
import { startCluster } from '@taintmap/test-cluster';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { runCli, serveCli } from '../testing/built-cli.ts';

const ARN = 'arn:aws:eks:eu-west-1:123456789012:cluster/shop';
const PATIENCE = { timeout: 60_000 };
let cluster;
let env;

beforeAll(async () => {
  cluster = await startCluster({ name: 'main' });
  await cluster.create([node('a')]);
  const config = JSON.parse(readFileSync(cluster.kubeconfig, 'utf8'));
  config.users.push({ name: 'expired', user: { token: 'no-longer-valid' } });
  config.clusters.push({ name: 'untrusted', cluster: { server: cluster.server } });
  config.contexts.push(
    { name: ARN, context: { cluster: 'main', user: 'main' } },
    { name: 'expired', context: { cluster: 'main', user: 'expired' } },
    { name: 'untrusted', context: { cluster: 'untrusted', user: 'main' } },
  );
  env = { KUBECONFIG: join(cluster.folder, 'several.kubeconfig') };
  writeFileSync(env.KUBECONFIG, JSON.stringify(config));
});

afterAll(() => cluster?.stop());

async function serve(...args) {
  const server = await serveCli(args, { env });
  onTestFinished(() => server.stop());
  return server;
}

test('every context is offered and loads when opened, under the --read-only of the launch', async () => {
  const server = await serve('--read-only');
  const { initial, sources } = await server.json('/sources');
  expect([initial, ...sources.map(({ name }) => name)]).toEqual([
    'main',
    'main',
    ARN,
    'expired',
    'untrusted',
  ]);
  await expect
    .poll(() => server.json(`/sources/${sources[1].id}/status`), PATIENCE)
    .toMatchObject({ name: ARN, ready: true, counts: { nodes: 1 }, edit: { allowed: false } });
});

test('--context leaves the page no other', async () => {
  const server = await serve('--context', ARN);
  expect((await server.json('/sources')).sources).toMatchObject([{ name: ARN }]);
  expect((await server.request('/sources/main/status')).status).toBe(404);
});

test.each([
  ['expired', 'credentials'],
  ['untrusted', 'bad-certificate'],
])('the context %s gives the page, the log and a command the same message', async (context, code) => {
  const server = await serve('--context', context);
  const problem = async () => (await server.json('/status')).freshness.problem;
  await expect.poll(problem, PATIENCE).toMatchObject({ code });
  const { next } = await problem();
  await expect.poll(() => server.output.stderr, PATIENCE).toContain(next);
  expect((await fetch(`${server.origin}/readyz`)).status).toBe(503);
  const command = await runCli(['snapshot', '--context', context], { env });
  expect(command).toMatchObject({ code: 2, stderr: expect.stringContaining(next) });
});

test('-f reads no cluster by itself, and is laid over one that --context names', async () => {
  const input = JSON.stringify({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'from-a-file' } });
  const names = async (...args) => {
    const { stdout } = await runCli(['snapshot', '-f', '-', ...args], { env, input });
    return JSON.parse(stdout).items.map(({ metadata }) => metadata.name);
  };
  expect(await names()).toEqual(['from-a-file']);
  expect(await names('--context', 'main')).toEqual(expect.arrayContaining(['from-a-file', 'a']));
});
