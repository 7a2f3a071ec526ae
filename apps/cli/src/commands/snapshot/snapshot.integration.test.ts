import { join } from 'node:path';
import { node, pod, workload } from '@taintmap/core/testing';
import { demoObjects } from '@taintmap/sources/demo';
import { startCluster } from '@taintmap/test-cluster';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { runCli } from '../../testing/built-cli.ts';

let cluster;
let live;

beforeAll(async () => {
  cluster = await startCluster();
  await cluster.create(demoObjects(Date.now()));
  live = ['--kubeconfig', cluster.kubeconfig];
});
afterAll(() => cluster?.stop());

async function output(args, input?) {
  const { stdout, stderr } = await runCli(args, { input });
  expect(stdout, stderr).not.toBe('');
  return stdout;
}

/** Without places in a file, the context's name, and ages, which grow between two commands. */
function comparable(text) {
  return JSON.parse(
    text
      .replaceAll(` --kubeconfig=${cluster.kubeconfig} --context=${cluster.context}`, '')
      .replaceAll(/for (\d+[dhms])+|(\d+[dhms])+ ago/g, 'AGE'),
    (key, value) => (['file', 'line', 'ageSeconds'].includes(key) ? undefined : value),
  );
}

describe('a snapshot, read back, answers as the cluster does', () => {
  let snapshot;
  beforeAll(async () => {
    snapshot = await output(['snapshot', ...live]);
  });

  it.each([
    ['matrix', 'workloads'],
    ['explain', 'pods'],
    ['lint', 'findings'],
  ])('%s', async (command, list) => {
    const expected = comparable(await output([command, '-o', 'json', ...live]));
    expect(expected[list].length).toBeGreaterThan(5);
    expect(comparable(await output([command, '-o', 'json', '-f', '-'], snapshot))).toEqual(expected);
  });
});

describe("kubectl's own dumps give the cluster's matrix, byte for byte", () => {
  const get = ['get', 'nodes,pods,deploy,rs,sts,ds,jobs,cronjobs', '-A', '-o'];
  let expected;
  beforeAll(async () => {
    expected = await output(['matrix', '-o', 'json', ...live]);
  });

  it.each(['json', 'yaml'])('get -o %s', async (format) => {
    expect(await output(['matrix', '-o', 'json', '-f', '-'], await cluster.kubectl(...get, format))).toBe(
      expected,
    );
  });
});

it('reads cluster-info dump in both its forms', async () => {
  await cluster.create([
    node('lone', { taints: ['lone:NoSchedule'] }),
    pod('waiting', { namespace: 'lone' }),
  ]);
  const dump = ['cluster-info', 'dump', '--namespaces=lone'];
  const folder = join(cluster.folder, 'dump');
  await cluster.kubectl(...dump, `--output-directory=${folder}`);
  const matrix = ['matrix', '-o', 'json', '-n', 'lone'];
  const expected = await output([...matrix, ...live]);
  expect(await output([...matrix, '-f', folder])).toBe(expected);
  expect(await output([...matrix, '-f', '-'], await cluster.kubectl(...dump))).toBe(expected);
  expect(await output([...matrix, '-f', '-'], await cluster.kubectl(...dump, '-o', 'yaml'))).toBe(expected);
});

it("lints a manifest against the cluster's taints, and leaves out what was already wrong", async () => {
  const manifest = workload('Deployment', 'new', { tolerations: [{ key: 'dedicated', value: 'Database' }] });
  const args = ['lint', '-o', 'json', '-f', '-', '--context', cluster.context, ...live];
  const { code, stdout } = await runCli(args, { input: JSON.stringify(manifest) });
  expect(JSON.parse(stdout).findings).toMatchObject([
    { rule: 'near-miss-toleration', objects: [{ name: 'new' }] },
  ]);
  expect(code).toBe(0);
});
