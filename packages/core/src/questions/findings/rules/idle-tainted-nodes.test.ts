import { expect, it } from 'vitest';
import { node, workload } from '../../../testing/index.ts';
import { linter, tolerate } from '../testing/lint.ts';

const find = linter('idle-tainted-nodes');
const GPUS = ['a', 'b'].map((name) => node(name, { taints: ['gpu:NoSchedule'] }));
const tolerations = [tolerate('gpu')];

it('adds up the capacity that only DaemonSets tolerate', () => {
  expect(find([...GPUS, workload('DaemonSet', 'driver', { tolerations })])).toMatchObject([
    { severity: 'info', names: ['a', 'b'], message: expect.stringContaining('8 cpu and 16Gi memory') },
  ]);
});

it.each([
  [
    'a workload tolerates it, even with no pods',
    [...GPUS, workload('Deployment', 'train', { tolerations })],
    {},
  ],
  [
    'it is the control plane',
    [node('cp', { taints: ['node-role.kubernetes.io/control-plane:NoSchedule'] })],
    {},
  ],
  ['pods were not read', GPUS, { coverage: { Pod: { state: 'unknown', reason: 'forbidden' } } }],
])('is quiet when %s', (_, objects, options) => {
  expect(find(objects, options)).toEqual([]);
});
