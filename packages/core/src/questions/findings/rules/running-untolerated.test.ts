import { expect, it } from 'vitest';
import { node, pod, workload } from '../../../testing/index.ts';
import { ago, linter, tolerate } from '../testing/lint.ts';

const find = linter('running-untolerated');
const HELD = node('a', { taints: ['hold:NoSchedule'] });
const replica = (name, options?) => pod(name, { owner: 'StatefulSet/db', node: 'a', ...options });

it('puts the pods under one taint on one line', () => {
  const findings = find([HELD, replica('db-0'), replica('db-1')]);
  expect(findings).toMatchObject([
    {
      names: ['db', 'db-0', 'db-1', 'a'],
      message: expect.stringContaining('2 pods of StatefulSet default/db'),
    },
  ]);
});

it.each([
  ['the pod tolerates the taint', [HELD, replica('db-0', { tolerations: [tolerate('hold')] })]],
  [
    'its template does by now',
    [HELD, replica('db-0'), workload('StatefulSet', 'db', { tolerations: [tolerate('hold')] })],
  ],
  ['the pod is on its way out', [HELD, replica('db-0', { metadata: { deletionTimestamp: ago(0) } })]],
  ['the pod is static', [HELD, pod('etcd-a', { owner: 'Node/a', node: 'a' })]],
  [
    'the node is only cordoned',
    [
      node('a', { taints: ['node.kubernetes.io/unschedulable:NoSchedule'], unschedulable: true }),
      replica('db-0'),
    ],
  ],
])('is quiet when %s', (_, objects) => {
  expect(find(objects)).toEqual([]);
});
