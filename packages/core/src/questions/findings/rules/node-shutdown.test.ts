import { expect, it } from 'vitest';
import { node, pod } from '../../../testing/index.ts';
import { linter, nodeThatIs } from '../testing/lint.ts';

const find = linter('node-shutdown');
const SHUTDOWN = 'node.cloudprovider.kubernetes.io/shutdown:NoSchedule';
const OUT_OF_SERVICE = 'node.kubernetes.io/out-of-service=nodeshutdown:NoExecute';

it('lists the pods and volumes that a stopped instance holds', () => {
  const volumes = [{ name: 'd', persistentVolumeClaim: { claimName: 'data' } }];
  const [finding] = find([
    nodeThatIs('a', 'Unknown', 60, { taints: [SHUTDOWN] }),
    pod('db-0', { node: 'a', volumes }),
  ]);
  expect(finding.names).toEqual(['a', 'data', 'db-0']);
  expect(finding.message).toContain('1 pod and 1 volume');
});

it('offers to remove out-of-service from a recovered node', () => {
  expect(find([node('a', { taints: [OUT_OF_SERVICE] })])[0].edit).toEqual({
    nodes: ['a'],
    changes: [{ type: 'remove', key: 'node.kubernetes.io/out-of-service', effect: 'NoExecute' }],
  });
});

it.each([
  ['out-of-service on a node that is still down', [OUT_OF_SERVICE]],
  ['an instance that stops during a scale-down', [SHUTDOWN, 'karpenter.sh/disrupted:NoSchedule']],
])('is quiet on %s', (_, taints) => {
  expect(find([nodeThatIs('a', 'Unknown', 60, { taints })])).toEqual([]);
});
