import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { node, nodePool, pod, taint, workload } from '@taintmap/core/testing';
import { startCluster } from '@taintmap/test-cluster';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { runCli } from '../../testing/built-cli.ts';

const ROOT = join(import.meta.dirname, '../../../../..');
const [OLD, NEW] = ['team=search:NoSchedule', 'team=index:NoSchedule'];
const labels = { 'karpenter.sh/nodepool': 'search' };
const placed = (text) => ({ tolerations: [taint(text)], nodeSelector: labels });
const pool = (text) => nodePool('search', { taints: [taint(text)] });
const folder = mkdtempSync(join(tmpdir(), 'taintmap-diff-'));
const snapshot = join(folder, 'snapshot.json');

let cluster;

const run = (args, ...manifests) =>
  runCli([...args, '--kubeconfig', cluster.kubeconfig], {
    input: manifests.map((each) => `---\n${JSON.stringify(each)}\n`).join(''),
  });

async function diff(args, ...manifests) {
  const { code, stdout } = await run(['diff', ...args, '--check', '-o', 'json'], ...manifests);
  return { code, ...JSON.parse(stdout) };
}

beforeAll(async () => {
  cluster = await startCluster();
  await cluster.create([
    pool(OLD),
    node('s1', { labels, taints: [OLD] }),
    node('plain'),
    workload('StatefulSet', 'es', placed(OLD)),
    pod('es-0', { node: 's1', owner: 'StatefulSet/es', labels: { app: 'es' }, ...placed(OLD) }),
  ]);
  writeFileSync(snapshot, (await run(['snapshot'])).stdout);
}, 240_000);

afterAll(async () => {
  rmSync(folder, { recursive: true });
  await cluster?.stop();
});

describe('taintmap diff', () => {
  it('gives one answer over a context and over its snapshot', async () => {
    const live = await diff(['-f', '-', '--context', cluster.context], pool(NEW));
    const es = { kind: 'StatefulSet', namespace: 'default', name: 'es' };
    expect(live).toMatchObject({
      code: 1,
      pools: [{ name: 'search', before: [taint(OLD)], after: [taint(NEW)] }],
      changes: [{ node: 's1', before: [taint(OLD)], after: [taint(NEW)] }],
      workloads: [{ ...es, gains: [], loses: ['search'] }],
      evictions: [],
      stranded: [es],
    });
    expect(await diff(['-f', '-', '--base', snapshot], pool(NEW))).toEqual(live);
  });

  it('finds nothing in manifests that the cluster has already', async () => {
    const found = await diff(
      ['-f', '-', '--context', cluster.context],
      pool(OLD),
      workload('StatefulSet', 'es', placed(OLD)),
    );
    expect(found).toMatchObject({ code: 0, pools: [], changes: [], workloads: [] });
  });

  it('lets the API server refuse a template, unless it is read-only', async () => {
    const args = ['-f', '-', '--context', cluster.context];
    const web = workload('Deployment', 'web', { dnsPolicy: 'Sometimes' });
    expect(await diff(args, web)).toMatchObject({ code: 1, stranded: [{ name: 'web' }] });
    expect(await diff([...args, '--read-only'], web)).toMatchObject({ code: 0 });
  });

  it("runs the manual's pipeline", () => {
    const blocks = readFileSync(join(ROOT, 'docs/checks.md'), 'utf8').split('```');
    const script = blocks.find((block) => block.includes('comment.md')).replace(/^sh/, '');
    mkdirSync(join(folder, 'manifests'));
    writeFileSync(join(folder, 'manifests/pool.json'), JSON.stringify(pool(NEW)));
    const taintmap = `taintmap() { "$NODE" "${ROOT}/dist/taintmap.js" "$@"; }`;
    const env = { PATH: process.env.PATH, NODE: process.execPath, GITHUB_STEP_SUMMARY: 'summary.md' };
    expect(spawnSync('sh', ['-ec', taintmap + script], { cwd: folder, env }).status).toBe(1);
    expect(readFileSync(join(folder, 'summary.md'), 'utf8')).toContain('A workload is left with no place');
  });

  it('compares a snapshot with a context', async () => {
    const sides = [snapshot, `context:${cluster.context}`];
    expect(await diff(sides)).toMatchObject({ code: 0, pools: [], changes: [], workloads: [] });
    await run(['taint', 'nodes', 's1', 'drain:NoExecute', '--yes']);
    expect(await diff(sides)).toMatchObject({
      code: 1,
      changes: [{ node: 's1' }],
      evictions: [{ name: 'es-0' }],
    });
  });

  it.each([
    [[], 'nothing to compare'],
    [['-f', '-'], 'No cluster is named'],
    [['a'], 'two sides'],
    [['a', 'b', '--base', 'c'], 'name both sides'],
    [['a', 'context:'], 'empty name'],
  ])('refuses %j', async (args, cause) => {
    expect(await run(['diff', ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  });
});
