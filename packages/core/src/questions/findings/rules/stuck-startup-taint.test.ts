import { expect, it } from 'vitest';
import { node, pod, workload } from '../../../testing/index.ts';
import { aged, linter } from '../testing/lint.ts';

const find = linter('stuck-startup-taint');
const taints = ['node.cilium.io/agent-not-ready:NoSchedule'];
const OLD = node('a', { taints, metadata: aged(120) });
const agent = (status) => [
  workload('DaemonSet', 'cilium'),
  pod('cilium-a', {
    owner: 'DaemonSet/cilium',
    node: 'a',
    status: { conditions: [{ type: 'Ready', status }] },
  }),
];

it('names the agent and its state, and offers no removal while it is not ready', () => {
  const [finding] = find([OLD, ...agent('False')]);
  expect(finding.message).toMatch(/for 2h.*Cilium agent is not ready/);
  expect(finding.edit).toBeUndefined();
});

it.each([
  ['is Ready', agent('True'), 'stale write'],
  ['is not installed', [], 'Nothing is left'],
])('offers the removal when the agent %s', (_, objects, words) => {
  expect(find([OLD, ...objects])).toMatchObject([
    { fix: expect.stringContaining(words), edit: { nodes: ['a'] } },
  ]);
});

it('says so when the age is unknown', () => {
  expect(find([node('a', { taints })])[0].message).toContain('age is unknown');
});

it('is quiet while a node boots', () => {
  expect(find([node('a', { taints, metadata: aged(3) })])).toEqual([]);
});
