import { expect, it } from 'vitest';
import { node } from '../../../testing/index.ts';
import { aged, linter, nodePool } from '../testing/lint.ts';

const find = linter('pool-drift');
const TAINT = { key: 'gpu', value: 'a10', effect: 'NoSchedule' };
const POOL = nodePool('gpu', { taints: [TAINT] });
const member = (name, taints) =>
  node(name, {
    taints,
    metadata: aged(600),
    labels: { 'karpenter.sh/nodepool': 'gpu', 'karpenter.sh/initialized': 'true' },
  });

it('offers to bring a node back in line with its pool', () => {
  const [finding] = find([
    POOL,
    member('a', [TAINT]),
    member('b', ['gpu=t4:NoSchedule', 'debug:NoSchedule']),
  ]);
  expect(finding.edit).toEqual({
    nodes: ['b'],
    changes: [
      { type: 'remove', key: 'debug', effect: 'NoSchedule' },
      { type: 'add', taint: TAINT },
    ],
  });
});

it('finds machine-pool taints in a topology', () => {
  const machinePools = [{ name: 'mp', taints: [{ ...TAINT, propagation: 'Always' }] }];
  const cluster = {
    apiVersion: 'cluster.x-k8s.io/v1beta2',
    kind: 'Cluster',
    metadata: { name: 'c' },
    spec: { topology: { workers: { machinePools } } },
  };
  expect(find([cluster])[0].message).toContain('do not yet take effect');
});

it('is quiet on a cordoned member', () => {
  expect(find([POOL, member('a', [TAINT, 'node.kubernetes.io/unschedulable:NoSchedule'])])).toEqual([]);
});
