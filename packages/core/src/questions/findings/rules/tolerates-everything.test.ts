import { expect, it } from 'vitest';
import { pod, workload } from '../../../testing/index.ts';
import { linter } from '../testing/lint.ts';

const find = linter('tolerates-everything');
const tolerations = [{ operator: 'Exists' }];

it('puts such workloads on one line', () => {
  const noSchedule = workload('Deployment', 'b', {
    tolerations: [{ operator: 'Exists', effect: 'NoSchedule' }],
  });
  expect(find([workload('Deployment', 'a', { tolerations }), noSchedule])).toMatchObject([
    { severity: 'info', names: ['a', 'b'] },
  ]);
});

it.each([
  ['a DaemonSet', workload('DaemonSet', 'a', { tolerations })],
  ['a static pod', pod('a', { owner: 'Node/b', node: 'b', tolerations })],
  [
    'a catch-all for NoExecute alone',
    workload('Deployment', 'a', { tolerations: [{ operator: 'Exists', effect: 'NoExecute' }] }),
  ],
])('is quiet on %s', (_, object) => {
  expect(find([object])).toEqual([]);
});
