import { expect, it } from 'vitest';
import { always, machineDeployment, machineNode, node, pod, workload } from '../../../testing/index.ts';
import { linter, nodePool, tolerate } from '../testing/lint.ts';

const find = linter('near-miss-toleration');
const DB = node('db-1', { taints: ['dedicated=database:NoSchedule'] });
const RIGHT = { key: 'dedicated', value: 'database', effect: 'NoSchedule' };
const web = (...tolerations) => workload('Deployment', 'web', { tolerations });

it.each([
  ['no value and no operator', { value: undefined }, 'it has no value'],
  ['another value', { value: 'db' }, 'the value differs'],
  ['another letter case', { value: 'Database' }, 'letter case'],
  ['a typo in the key', { key: 'dedicatd' }, 'the key looks like a typo'],
  ['another effect', { effect: 'NoExecute' }, 'the effect differs'],
])('finds %s', (_, slip, words) => {
  const [finding] = find([DB, web({ ...RIGHT, ...slip })]);
  expect(finding.message).toContain(words);
  expect(finding.fix).toMatch(/key: dedicated,.* value: database, effect: NoSchedule/);
});

it('knows the taints of a pool that has no nodes, and quotes a value that YAML would not read as text', () => {
  const pool = nodePool('spot', { taints: [{ key: 'spot', value: 'true', effect: 'NoSchedule' }] });
  expect(find([pool, web({ key: 'spot' })])[0].fix).toContain('value: "true"');
});

it.each([
  ['it matches', [DB, web(RIGHT)]],
  [
    'it matches another taint',
    [DB, node('b', { taints: ['dedicated=db:NoSchedule'] }), web({ ...RIGHT, value: 'db' })],
  ],
  [
    'it matches a MachineDeployment that is scaled to zero',
    [
      DB,
      machineNode('m', 'MachineSet/x', []),
      ...machineDeployment('batch', [always('dedicated=batch:NoSchedule')]).owners,
      web({ ...RIGHT, value: 'batch' }),
    ],
  ],
  ['another toleration covers the taint', [DB, web({ ...RIGHT, effect: 'NoExecute' }, RIGHT)]],
  ['two fields differ', [DB, web({ ...RIGHT, value: 'web', effect: 'NoExecute' })]],
  [
    'Kubernetes added it',
    [
      node('a', { taints: ['node.kubernetes.io/not-ready:NoSchedule', 'nvidia.com/gpu:NoExecute'] }),
      pod('b', {
        requests: { 'nvidia.com/gpu': '1' },
        tolerations: [
          tolerate('node.kubernetes.io/not-ready', { effect: 'NoExecute' }),
          tolerate('nvidia.com/gpu', { effect: 'NoSchedule' }),
        ],
      }),
    ],
  ],
])('is quiet when %s', (_, objects) => {
  expect(find(objects)).toEqual([]);
});

it('finds only a slip of letter case where every node has a value of its own', () => {
  const nodes = Array.from({ length: 101 }, (_, index) =>
    node(`n${index}`, { taints: [`own=n${index}:NoSchedule`] }),
  );
  expect(find([...nodes, web({ key: 'own', value: 'gone' })])).toEqual([]);
  expect(find([...nodes, web({ key: 'own', value: 'N7' })])[0].fix).toContain('value: n7');
});
