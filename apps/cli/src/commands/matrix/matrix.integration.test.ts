import { node, pod, workload } from '@taintmap/core/testing';
import { expect, test } from 'vitest';
import { runCli } from '../../testing/built-cli.ts';

const STAMPED = 'DeletionCandidateOfClusterAutoscaler';
const db = { namespace: 'data', owner: 'StatefulSet/db' };
const tolerations = [{ key: 'db', operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 90 }];
const OBJECTS = [
  node('a', { labels: { zone: 'x' } }),
  node('b', { taints: ['db=1:NoExecute', `${STAMPED}=100:PreferNoSchedule`] }),
  node('c', { taints: [`${STAMPED}=200:PreferNoSchedule`, 'db=1:NoExecute'] }),
  pod('db-0', { ...db, node: 'b', tolerations }),
  pod('db-1', { ...db, node: 'c' }),
  pod('lone', { node: 'a' }),
  pod('done', { node: 'a', status: { phase: 'Succeeded' } }),
  workload('Deployment', 'next'),
];
const LIST = JSON.stringify({ apiVersion: 'v1', kind: 'List', items: OBJECTS });

const matrix = (args, input = LIST) => runCli(['matrix', '-f', '-', ...args], { input });

test("JSON has the contract's groups and rows", async () => {
  const { nodeGroups, workloads } = JSON.parse((await matrix(['-o', 'json'])).stdout);
  const [plain, tainted] = nodeGroups.map(({ id }) => id);
  expect(nodeGroups).toEqual([
    { id: plain, taints: [], nodes: ['a'] },
    {
      id: tainted,
      taints: [
        { key: STAMPED, effect: 'PreferNoSchedule' },
        { key: 'db', value: '1', effect: 'NoExecute' },
      ],
      nodes: ['b', 'c'],
    },
  ]);
  const cells = (verdict) => ({ [plain]: 'untainted', [tainted]: verdict });
  const variant = { kind: 'StatefulSet', namespace: 'data', name: 'db', pods: 1, placed: { [tainted]: 1 } };
  expect(workloads).toMatchObject([
    { ...variant, variant: 1, cells: cells('timed'), seconds: { [tainted]: 90 } },
    { ...variant, variant: 2, cells: cells('evicted') },
    { kind: 'Pod', namespace: 'default', name: 'lone', pods: 1, cells: cells('evicted') },
    { kind: 'Deployment', namespace: 'default', name: 'next', pods: 0, cells: cells('evicted') },
  ]);
});

test.each(['json', 'json --expand', 'csv', 'table'])(
  '-o %s is the same for the same cluster in any form',
  async (flags) => {
    const documents = OBJECTS.toReversed()
      .map((each) =>
        each.kind === 'Node' ? { ...each, spec: { taints: each.spec.taints.toReversed() } } : each,
      )
      .map((each) => `---\n# a comment\n${JSON.stringify(each)}\n`);
    const snapshot = await runCli(['snapshot', '-f', '-'], { input: LIST });
    const forms = [LIST, documents.join(''), snapshot.stdout];
    const [first, ...others] = await Promise.all(
      forms.map((input) => matrix(['-o', ...flags.split(' ')], input)),
    );
    expect(first.stdout).toContain('timed');
    expect(others.map(({ stdout }) => stdout)).toEqual([first.stdout, first.stdout]);
  },
);

test('--expand, -n and -l give pods by nodes', async () => {
  expect((await matrix(['--expand', '-n', 'data', '-l', '!zone', '-o', 'csv'])).stdout).toBe(
    'kind,namespace,name,variant,pods,b,c\nPod,data,db-0,,1,timed,timed\nPod,data,db-1,,1,evicted,evicted\n',
  );
});

test('an empty result is valid JSON, with the reason on standard error', async () => {
  const { code, stdout, stderr } = await matrix(['-n', 'none', '-l', 'zone=y', '-o', 'json']);
  expect([code, JSON.parse(stdout)]).toEqual([0, { nodeGroups: [], workloads: [] }]);
  expect(stderr).toMatch(/No node matches zone=y.\nNo workloads were found in namespace none/);
});

test('a bad selector is a usage error', async () => {
  expect(await matrix(['-l', 'zone in (x'])).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('zone in (x'),
  });
});
