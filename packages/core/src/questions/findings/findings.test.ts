import { describe, expect, it } from 'vitest';
import { node, NOW, pod, workload } from '../../testing/index.ts';
import { aged, ago, lint, nodeThatIs, tolerate } from './testing/lint.ts';

const rulesOf = (findings) => findings.map(({ rule }) => rule);

it.each(['files', 'live'])(
  'has nothing above info in the middle of a scale-up and a drain (%s)',
  (source) => {
    const member = (taints = [], options = {}) => ({
      taints,
      labels: { 'eks.amazonaws.com/nodegroup': 'general' },
      ...options,
    });
    const defaults = ['not-ready', 'unreachable'].map((name) =>
      tolerate(`node.kubernetes.io/${name}`, { effect: 'NoExecute', tolerationSeconds: 300 }),
    );
    const replica = (name, nodeName, metadata = aged(500)) =>
      pod(name, {
        owner: 'StatefulSet/web',
        node: nodeName,
        tolerations: defaults,
        requests: { cpu: '3' },
        metadata,
      });
    const booting = [
      'node.kubernetes.io/not-ready:NoSchedule',
      'node.cilium.io/agent-not-ready=true:NoExecute',
      'node.cloudprovider.kubernetes.io/uninitialized=true:NoSchedule',
    ];
    const nodes = [
      nodeThatIs('control-plane', 'True', 900, {
        taints: ['node-role.kubernetes.io/control-plane:NoSchedule'],
      }),
      nodeThatIs('steady', 'True', 900, member()),
      nodeThatIs('booting', 'False', 1, member(booting, { metadata: aged(1) })),
      nodeThatIs(
        'draining',
        'True',
        900,
        member(['node.kubernetes.io/unschedulable:NoSchedule'], { unschedulable: true }),
      ),
      nodeThatIs(
        'leaving',
        'True',
        900,
        member([`ToBeDeletedByClusterAutoscaler=${NOW / 1000 - 90}:NoSchedule`]),
      ),
      nodeThatIs(
        'unneeded',
        'True',
        900,
        member([`DeletionCandidateOfClusterAutoscaler=${NOW / 1000 - 9000}:PreferNoSchedule`]),
      ),
      nodeThatIs('consolidating', 'True', 900, member(['karpenter.sh/disrupted:NoSchedule'])),
    ];
    const findings = lint(
      [
        ...nodes,
        workload('DaemonSet', 'logs'),
        ...nodes
          .slice(3)
          .map(({ metadata: { name } }) => pod(`logs-${name}`, { owner: 'DaemonSet/logs', node: name })),
        workload('StatefulSet', 'web', { replicas: 6, requests: { cpu: '3' } }),
        ...['steady', 'draining', 'unneeded', 'consolidating'].map((name, index) =>
          replica(`web-${index}`, name),
        ),
        replica('web-4', 'leaving', { ...aged(500), deletionTimestamp: ago(0) }),
        replica('web-5', undefined, aged(1)),
      ],
      { source },
    );
    expect(findings.filter(({ severity }) => severity !== 'info')).toEqual([]);
  },
);

describe('the annotation taintmap/ignore', () => {
  const ignoring = (rules) => ({ annotations: { 'taintmap/ignore': rules } });
  const tolerations = [{ operator: 'Exists' }];

  it.each([
    ['tolerates-everything', []],
    ['pool-drift, tolerates-everything', []],
    ['*', []],
    ['pool-drift', ['tolerates-everything']],
  ])('with %s', (rules, left) => {
    expect(rulesOf(lint([workload('Deployment', 'a', { tolerations, metadata: ignoring(rules) })]))).toEqual(
      left,
    );
  });

  it('takes one node out of a finding, and out of its count', () => {
    const held = (name, metadata?) => node(name, { taints: ['hold:NoSchedule'], metadata });
    const [gap] = lint([held('a', ignoring('daemonset-gap')), held('b'), workload('DaemonSet', 'logs')]);
    expect(gap.message).toContain('selects Node b but');
  });
});

it('puts the worst first', () => {
  const taints = ['node-role.kubernetes.io/master:NoSchedule', 'NodeWithImpairedVolumes=true:NoSchedule'];
  const findings = lint([
    workload('Deployment', 'a', { tolerations: [{ operator: 'Exists' }] }),
    node('b', { taints }),
  ]);
  expect(findings.map(({ severity }) => severity)).toEqual(['error', 'warning', 'info']);
});

it("leaves out other namespaces' workloads, and keeps nodes", () => {
  const wide = (namespace) =>
    workload('Deployment', 'a', { namespace, tolerations: [{ operator: 'Exists' }] });
  const master = node('b', { taints: ['node-role.kubernetes.io/master:NoSchedule'] });
  const findings = lint([wide('shop'), wide('data'), master], { namespace: 'shop' });
  expect(findings.flatMap(({ objects }) => objects.map(({ namespace }) => namespace))).toEqual(['', 'shop']);
});
