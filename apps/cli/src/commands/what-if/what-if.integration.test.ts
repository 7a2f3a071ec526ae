import { node, pod } from '@taintmap/core/testing';
import { describe, expect, it } from 'vitest';
import { runCli } from '../../testing/built-cli.ts';

const replicas = (app, count, on, cpu, options = {}) =>
  Array.from({ length: count }, (_, index) =>
    pod(`${app}-${index}`, {
      node: on,
      owner: `ReplicaSet/${app}`,
      labels: { app },
      requests: { cpu },
      ...options,
    }),
  );
const system = pod('dns', { namespace: 'kube-system', node: 'b' });
const roomy = [
  node('a', { labels: { 'topology.kubernetes.io/zone': 'east' } }),
  node('b'),
  system,
  ...replicas('web', 2, 'a', '1'),
];
const tight = [
  node('a'),
  node('b'),
  system,
  ...replicas('serve', 1, 'a', '4', { priority: 10 }),
  ...replicas('train', 2, 'b', '2'),
];
const chancy = [
  node('a', { allocatable: { cpu: '8' } }),
  node('b'),
  node('c'),
  system,
  ...replicas('large', 1, 'a', '4'),
  ...replicas('small', 2, 'a', '1'),
];
const budget = {
  apiVersion: 'policy/v1',
  kind: 'PodDisruptionBudget',
  metadata: { name: 'web', namespace: 'default' },
  spec: { maxUnavailable: 0, selector: { matchLabels: { app: 'web' } } },
};

const run = (line, items) =>
  runCli([...line.split(' '), '-f', '-'], {
    input: JSON.stringify({ apiVersion: 'v1', kind: 'List', items }),
  });

describe('what-if and taint --dry-run', () => {
  it.each([
    [0, 'what-if lose --zone east --check', roomy],
    [0, 'what-if lose a', tight],
    [1, 'what-if lose node/a --check', tight],
    [3, 'what-if drain a --check', chancy],
    [2, 'what-if lose --zone eats --check', roomy],
    [2, 'what-if lose a nope --check', roomy],
    [0, 'taint nodes a x:NoExecute --dry-run --check', roomy],
    [3, 'taint nodes a x:NoExecute --dry-run --check', chancy],
    [2, 'taint nodes -l no=such x:NoExecute --dry-run --check', roomy],
  ])('exit with %i: %s', async (code, line, items) => {
    expect((await run(line, items)).code).toBe(code);
  });

  it('list victims only under preempted', async () => {
    const { code, stdout } = await run('taint nodes a x:NoExecute --dry-run --check -o json', tight);
    const victim = { node: 'b', by: { kind: 'ReplicaSet', namespace: 'default', name: 'serve' } };
    expect({ code, ...JSON.parse(stdout) }).toMatchObject({
      code: 1,
      evictions: [{ name: 'serve-0' }],
      preempted: [
        { name: 'train-0', ...victim },
        { name: 'train-1', ...victim },
      ],
      stranded: [{ name: 'train' }],
      atRisk: [],
    });
  });

  it('fail a drain that a budget blocks, which does not hold back a loss', async () => {
    const { code, stdout } = await run('what-if drain a --check -o json', [...roomy, budget]);
    expect([code, JSON.parse(stdout).budgets]).toMatchObject([
      1,
      [{ namespace: 'default', name: 'web', outcome: 'blocks' }],
    ]);
    expect((await run('what-if lose a --check', [...roomy, budget])).code).toBe(0);
  });
});
