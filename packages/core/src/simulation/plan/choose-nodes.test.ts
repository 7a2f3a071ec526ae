import { expect, it } from 'vitest';
import { node, viewOf } from '../../testing/objects.ts';
import { chooseNodes } from './choose-nodes.ts';

const LEAVING = 'ToBeDeletedByClusterAutoscaler';
const view = viewOf([
  node('a', { taints: ['k:NoSchedule'], labels: { 'karpenter.sh/nodepool': 'gpu' } }),
  node('b', { taints: ['k=v:NoSchedule'], labels: { zone: 'x' } }),
  node('c', { taints: [`${LEAVING}=1767225600:NoSchedule`] }),
]);

it.each([
  [{ by: 'all' }, 'a b c'],
  [{ by: 'names', names: ['b', 'absent', 'a', 'b'] }, 'a b'],
  [{ by: 'selector', selector: 'zone!=x' }, 'a c'],
  [{ by: 'pool', pool: 'gpu' }, 'a'],
  [{ by: 'taint', key: 'k' }, 'a b'],
  [{ by: 'taint', key: 'k', value: '' }, 'a'],
  [{ by: 'taint', key: 'k', effect: 'NoExecute' }, ''],
  [{ by: 'taint', key: LEAVING, value: '' }, 'c'],
])('chooses by %j', (choice, names) => {
  expect(
    chooseNodes(view, choice)
      .nodes.map(({ name }) => name)
      .join(' '),
  ).toBe(names);
});
