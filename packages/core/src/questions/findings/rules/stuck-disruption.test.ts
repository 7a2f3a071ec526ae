import { expect, it } from 'vitest';
import { node, NOW } from '../../../testing/index.ts';
import { ago, linter } from '../testing/lint.ts';

const find = linter('stuck-disruption');
const markedAgo = (minutes) => `ToBeDeletedByClusterAutoscaler=${NOW / 1000 - minutes * 60}:NoSchedule`;
const KARPENTER = ['karpenter.sh/disrupted:NoSchedule'];

it("counts from the autoscaler's own timestamp, and puts its nodes on one line", () => {
  const findings = find([node('a', { taints: [markedAgo(90)] }), node('b', { taints: [markedAgo(200)] })]);
  expect(findings).toMatchObject([
    { severity: 'warning', names: ['a', 'b'], message: expect.stringContaining('for 1h30m or more') },
  ]);
});

it("counts Karpenter's taint from the node's deletion", () => {
  expect(find([node('a', { taints: KARPENTER, metadata: { deletionTimestamp: ago(60) } })])[0].severity).toBe(
    'warning',
  );
});

it('only informs when the age is unknown', () => {
  expect(find([node('a', { taints: KARPENTER })])).toMatchObject([
    { severity: 'info', message: expect.stringContaining('age is unknown') },
  ]);
});

it('is quiet on a scale-down under way, and on a taint that was first seen just now', () => {
  expect(
    find([node('a', { taints: [markedAgo(4)] }), node('b', { taints: KARPENTER })], { source: 'live' }),
  ).toEqual([]);
});
