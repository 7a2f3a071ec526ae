import { expect, it } from 'vitest';
import { node } from '../../../testing/index.ts';
import { ago, linter, nodeThatIs } from '../testing/lint.ts';

const find = linter('condition-taint-mismatch');
const UNREACHABLE = 'node.kubernetes.io/unreachable';
const failed = (count, minutes = 30) =>
  Array.from({ length: count }, (_, index) =>
    nodeThatIs(`down-${index}`, 'Unknown', minutes, { taints: [`${UNREACHABLE}:NoSchedule`] }),
  );
const healthy = (count, labels = {}) =>
  Array.from({ length: count }, (_, index) => node(`up-${index}`, { labels }));

it.each([
  ['every node is unready', failed(2), 'every node is unready'],
  ['most of a small zone is unready', [...failed(3), ...healthy(2)], 'has stopped tainting'],
  ['most of a large zone is unready', [...failed(40), ...healthy(20)], 'every 100 seconds'],
  ['the queue is long', [...failed(40, 6), ...healthy(60)], 'every 10 seconds'],
])('says that the rate limit explains a missing NoExecute taint when %s', (_, nodes, words) => {
  expect(find(nodes).map(({ message }) => message)).toEqual([expect.stringContaining(words)]);
});

it.each([
  ['one node of many has failed', [...failed(1), ...healthy(4)]],
  [
    'a whole zone is down beside a healthy one',
    [...failed(3), ...healthy(1, { 'topology.kubernetes.io/zone': 'b' })],
  ],
])('points at the controller when %s', (_, nodes) => {
  const [finding] = find(nodes);
  expect(finding.message).not.toContain('rate limit');
  expect(finding.fix).toContain('kube-controller-manager');
});

it('finds a condition taint with no condition', () => {
  expect(find([nodeThatIs('a', 'True', 30, { taints: [`${UNREACHABLE}:NoExecute`] })])[0].message).toContain(
    'without the condition Ready=Unknown for 30m',
  );
});

it.each([
  ['has only just failed', failed(1, 1)[0]],
  [
    'has only just recovered',
    nodeThatIs('a', 'True', 1, { taints: [{ key: UNREACHABLE, effect: 'NoExecute', timeAdded: ago(90) }] }),
  ],
  [
    'has failed and has its taints',
    nodeThatIs('a', 'Unknown', 30, { taints: [`${UNREACHABLE}:NoSchedule`, `${UNREACHABLE}:NoExecute`] }),
  ],
])('is quiet on a node that %s', (_, object) => {
  expect(find([object, ...healthy(3)])).toEqual([]);
});
