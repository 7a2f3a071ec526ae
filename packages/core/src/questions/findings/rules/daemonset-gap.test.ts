import { expect, it } from 'vitest';
import { node, pod, workload } from '../../../testing/index.ts';
import { linter, tolerate } from '../testing/lint.ts';

const find = linter('daemonset-gap');
const held = (name, labels?) => node(name, { taints: ['hold=on:NoSchedule'], labels });

it('lists the nodes, and says where an old pod hides the gap', () => {
  const old = pod('plugin-b', { owner: 'DaemonSet/plugin', node: 'b' });
  const [finding] = find([node('a'), held('b'), held('c'), workload('DaemonSet', 'plugin'), old]);
  expect(finding.names).toEqual(['plugin', 'b', 'c']);
  expect(finding.message).toContain('old pods on 1 node');
  expect(finding.fix).toContain('key: hold');
});

it('gives every toleration that is needed', () => {
  const pools = ['a', 'b', 'c', 'd', 'e'].map((name) => node(name, { taints: [`pool-${name}:NoSchedule`] }));
  expect(find([...pools, workload('DaemonSet', 'plugin')])[0].fix.match(/key: pool-/g)).toHaveLength(5);
});

it('is quiet on nodes that it does not select, or tolerates', () => {
  const selective = workload('DaemonSet', 'a', { nodeSelector: { disk: 'ssd' } });
  expect(
    find([held('b'), selective, workload('DaemonSet', 'b', { tolerations: [tolerate('hold')] })]),
  ).toEqual([]);
});

it.each([
  'node-role.kubernetes.io/control-plane:NoSchedule',
  'node.kubernetes.io/not-ready:NoSchedule',
  'node.cilium.io/agent-not-ready:NoExecute',
  'aws-node-termination-handler/spot-itn:NoSchedule',
  'ToBeDeletedByClusterAutoscaler=1:NoSchedule',
  'karpenter.sh/disrupted:NoSchedule',
  'soft:PreferNoSchedule',
])('ignores %s', (taint) => {
  expect(find([node('a', { taints: [taint] }), workload('DaemonSet', 'plugin')])).toEqual([]);
});
