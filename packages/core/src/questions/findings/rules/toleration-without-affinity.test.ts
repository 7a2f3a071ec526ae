import { expect, it } from 'vitest';
import { node, workload } from '../../../testing/index.ts';
import { linter, tolerate } from '../testing/lint.ts';

const find = linter('toleration-without-affinity');
const SPOT = node('spot-1', {
  labels: { priority: 'spot' },
  taints: ['priority=spot:NoSchedule'],
  allocatable: { 'example.com/card': '1' },
});
const encoder = (options?) =>
  workload('Deployment', 'encoder', { tolerations: [tolerate('priority')], ...options });
const preference = { matchExpressions: [{ key: 'priority', operator: 'Exists' }] };

it('offers a label that the pool really has', () => {
  expect(find([node('regular-1'), SPOT, encoder()])).toMatchObject([
    {
      severity: 'info',
      names: ['encoder'],
      fix: expect.stringContaining('nodeSelector: {priority: "spot"}'),
    },
  ]);
});

it.each([
  ['a node selector', { nodeSelector: { priority: 'spot' } }],
  [
    'a preferred affinity',
    {
      affinity: {
        nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, preference }] },
      },
    },
  ],
  ['a resource that only the pool has', { requests: { 'example.com/card': '1' } }],
])('is quiet on a workload that is steered by %s', (_, options) => {
  expect(find([node('regular-1'), SPOT, encoder(options)])).toEqual([]);
});

it('puts a toleration that opens several pools on one line', () => {
  const batch = node('batch-1', { taints: ['priority=batch:NoSchedule'] });
  expect(find([node('regular-1'), SPOT, batch, encoder()])).toMatchObject([
    { message: expect.stringContaining('taints with the key priority') },
  ]);
});

it("offers the pool's label though one of its nodes has lost the taint", () => {
  const labels = { 'eks.amazonaws.com/nodegroup': 'spot' };
  const members = ['a', 'b'].map((name) => node(name, { labels, taints: ['priority=spot:NoSchedule'] }));
  const nodes = [...members, node('stray', { labels }), node('regular-1')];
  expect(find([...nodes, encoder()])[0].fix).toContain('nodegroup: "spot"');
  expect(find([...nodes, encoder({ nodeSelector: labels })])).toEqual([]);
});
