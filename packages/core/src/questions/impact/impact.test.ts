import { describe, expect, it } from 'vitest';
import { node, pod, taint, workload } from '../../testing/objects.ts';
import { planOf } from '../../testing/plans.ts';
import { budget, nodePool, preview } from './testing/preview.ts';

const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane:NoSchedule';
const replica = (app, suffix, options = {}) =>
  pod(`${app}-${suffix}`, { owner: `ReplicaSet/${app}`, labels: { app }, ...options });
const spread = (app, nodeTaintsPolicy?) => ({
  topologySpreadConstraints: [
    {
      maxSkew: 1,
      topologyKey: 'kubernetes.io/hostname',
      whenUnsatisfiable: 'DoNotSchedule',
      labelSelector: { matchLabels: { app } },
      nodeTaintsPolicy,
    },
  ],
});

describe('evictions', () => {
  it('tells all that a NoExecute taint on every node does', () => {
    const { evicted, fates, codes, asks, report } = preview(
      [
        node('a'),
        node('b'),
        budget('cart', { minAvailable: 2 }),
        replica('cart', 'a', { node: 'a' }),
        replica('cart', 'b', { node: 'b' }),
        pod('logs', { node: 'a', owner: 'DaemonSet/logs' }),
        pod('scratch', { node: 'b' }),
        pod('cni', { node: 'a', owner: 'DaemonSet/cni', tolerations: [{ operator: 'Exists' }] }),
      ],
      planOf(['a b', 'node.cilium.io/agent-not-ready=true:NoExecute']),
    );
    expect(evicted).toEqual({ 'cart-a': 0, 'cart-b': 0, logs: 0, scratch: 0 });
    expect(fates).toEqual({
      'cart-a': 'stranded',
      'cart-b': 'stranded',
      logs: 'not-recreated',
      scratch: 'not-recreated',
    });
    expect(codes).toEqual(['not-recreated', 'budget-bypassed', 'daemonset-gap']);
    expect(asks).toEqual(['evicts', 'strands']);
    expect(report.stranded.items).toMatchObject([
      {
        workload: { name: 'cart' },
        pods: 2,
        reason: expect.stringContaining('agent-not-ready=true:NoExecute'),
      },
    ]);
  });

  it('puts pods on a timeline, with the workloads that lose every pod first', () => {
    const tolerations = [{ operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 60 }];
    const { report } = preview(
      [
        node('a'),
        node('b'),
        replica('slow', 1, { node: 'a', tolerations }),
        ...['a', 'b'].map((on) => replica('web', on, { node: on })),
      ],
      planOf(['a', 'x:NoExecute']),
    );
    expect(report.evictions.timeline).toEqual([
      { afterSeconds: 0, pods: 1, workloads: 1 },
      { afterSeconds: 60, pods: 1, workloads: 1 },
    ]);
    expect(report.evictions.workloads.items).toMatchObject([
      { workload: { name: 'slow' }, replicas: 1 },
      { workload: { name: 'web' }, replicas: 2 },
    ]);
  });

  it('previews a new value as a replacement, with what it evicts', () => {
    const { report, evicted } = preview(
      [
        node('a', { taints: ['tenant=red:NoExecute'] }),
        pod('red', { node: 'a', tolerations: [taint('tenant=red:NoExecute')] }),
      ],
      planOf(['a', 'tenant=blue:NoExecute']),
    );
    expect(report.edits[0].changes[0].replacesOn).toBe(1);
    expect(report.edits[0].changes[0].replaces).toEqual([taint('tenant=red:NoExecute')]);
    expect(report.changes.items[0].after).toEqual([taint('tenant=blue:NoExecute')]);
    expect(evicted).toEqual({ red: 0 });
  });
});

describe('replacements', () => {
  const big = { node: 'a', requests: { cpu: '3' } };
  const crowded = [
    node('a', { allocatable: { cpu: '8' } }),
    node('b'),
    replica('db', 1, big),
    replica('db', 2, big),
  ];

  it('never get the same room', () => {
    const { fates, report } = preview(crowded, planOf(['a', 'x:NoExecute']));
    expect(fates).toEqual({ 'db-1': 'placed', 'db-2': 'stranded' });
    expect(report.stranded.items[0].reason).toContain('cpu');
  });

  it('only wait where a pool could grow', () => {
    const { fates, stranded, report } = preview(
      [...crowded, nodePool('general')],
      planOf(['a', 'x:NoExecute']),
    );
    expect(fates['db-2']).toBe('waits-for-pool');
    expect(stranded).toEqual([]);
    expect(report.waitingForPool.items[0].pools).toEqual(['general']);
  });

  it('are stranded where the only pool has a taint that they do not tolerate', () => {
    const objects = [...crowded, nodePool('gpu', [taint('gpu:NoSchedule')])];
    expect(preview(objects, planOf(['a', 'x:NoExecute'])).stranded).toEqual(['db-2']);
  });

  it('have a toleration that the template has gained since', () => {
    const tolerations = [{ key: 'x', operator: 'Exists' }];
    const objects = [
      node('a'),
      workload('ReplicaSet', 'web', { tolerations }),
      replica('web', 1, { node: 'a' }),
    ];
    expect(preview(objects, planOf(['a', 'x:NoExecute'])).fates).toEqual({ 'web-1': 'placed' });
  });
});

describe('Pending pods', () => {
  it('are placed together, so two that want one host port are not both promised', () => {
    const port = { hostNetwork: true, ports: [{ containerPort: 8443, hostPort: 8443 }] };
    const { unblocked, asks } = preview(
      [
        node('cp', { taints: [CONTROL_PLANE] }),
        node('work'),
        pod('web-a', { node: 'work', ...port }),
        pod('web-b', port),
        pod('web-c', port),
      ],
      planOf(['cp', `${CONTROL_PLANE}-`]),
    );
    expect(unblocked).toEqual(['web-b']);
    expect(asks).toEqual([]);
  });

  it('do not count as unblocked if they fitted already, or are gated', () => {
    const gated = { schedulingGates: [{ name: 'later' }], nodeSelector: { 'kubernetes.io/hostname': 'a' } };
    const objects = [node('a', { taints: ['x:NoSchedule'] }), node('b'), pod('fits'), pod('gated', gated)];
    expect(preview(objects, planOf(['a', 'x-'])).unblocked).toEqual([]);
  });

  it('are freed by an uncordon', () => {
    const cordoned = node('a', {
      unschedulable: true,
      taints: ['node.kubernetes.io/unschedulable:NoSchedule'],
    });
    expect(preview([cordoned, pod('p')], planOf(['a', 'uncordon'])).unblocked).toEqual(['p']);
  });

  it('are not promised a node whose taint comes straight back', () => {
    const lost = node('a', {
      conditions: { Ready: 'Unknown' },
      taints: ['node.kubernetes.io/unreachable:NoSchedule'],
    });
    const { unblocked, codes, warning } = preview(
      [lost, pod('mailer')],
      planOf(['a', 'node.kubernetes.io/unreachable-']),
    );
    expect(unblocked).toEqual([]);
    expect(codes).toEqual(['guard-removed', 'will-be-reverted']);
    expect(warning('will-be-reverted')).toMatch(/kubelet|network/);
  });
});

describe('topology spread carries a taint on one node to others', () => {
  const cluster = (policy?) => [
    ...['a', 'b', 'empty'].map((name) => node(name, { allocatable: { cpu: name === 'empty' ? '1' : '4' } })),
    replica('api', 'a', { node: 'a', ...spread('api', policy) }),
    replica('api', 'b', { node: 'b', ...spread('api', policy) }),
  ];

  it('strands a pod, because the tainted node holds the minimum at zero', () => {
    const { stranded, report } = preview(
      [...cluster(), replica('api', 'new', spread('api'))],
      planOf(['empty', 'x:NoSchedule']),
    );
    expect(stranded).toEqual(['api-new']);
    expect(report.stranded.items[0]).toMatchObject({
      when: 'pending',
      reason: expect.stringMatching(/spread|skew/),
    });
  });

  it('frees a pod that honours taints, although no node opens to it', () => {
    const tooBig = replica('api', 'new', { requests: { cpu: '2' }, ...spread('api', 'Honor') });
    const { impact } = preview([...cluster('Honor'), tooBig], planOf(['empty', 'x:NoSchedule']));
    expect(impact.unblocked).toMatchObject([
      { pod: { name: 'api-new' }, node: expect.stringMatching(/^[ab]$/) },
    ]);
  });

  it('keeps pods from returning once an empty node counts again', () => {
    const running = [1, 2].map((index) => replica('api', index, { node: 'a', ...spread('api', 'Honor') }));
    const objects = [node('a'), node('empty', { taints: ['x:NoSchedule'] }), ...running];
    expect(preview(objects, planOf(['empty', 'x-'])).cannotReturn).toEqual(['api-1', 'api-2']);
  });
});

describe('a NoSchedule taint', () => {
  const web = replica('web', 1, { node: 'a' });

  it('lists the pods that could not come back, and needs no confirmation while they have somewhere to go', () => {
    const { cannotReturn, asks } = preview([node('a'), node('b'), web], planOf(['a', 'x:NoSchedule']));
    expect([cannotReturn, asks]).toEqual([['web-1'], []]);
  });

  it('strands a workload at its next restart where no other node would take it', () => {
    const { report, asks } = preview([node('a'), web], planOf(['a', 'x:NoSchedule']));
    expect(report.stranded.items).toMatchObject([{ workload: { name: 'web' }, when: 'on-restart' }]);
    expect(asks).toEqual(['strands']);
  });

  it('when removed, names those who could newly enter', () => {
    const { report } = preview(
      [
        node('a'),
        node('gpu', { taints: ['gpu:NoSchedule'] }),
        web,
        replica('train', 1, { node: 'gpu', tolerations: [{ key: 'gpu', operator: 'Exists' }] }),
        replica('pinned', 1, { node: 'a', nodeSelector: { 'kubernetes.io/hostname': 'a' } }),
      ],
      planOf(['gpu', 'gpu-']),
    );
    expect(report.newlyAdmitted.items).toMatchObject([
      { workload: { name: 'web' }, keptOutBy: [{ key: 'gpu' }] },
    ]);
  });
});

describe('where not every pod can be seen', () => {
  const coverage = { Pod: { state: 'unknown', reason: 'listing pods is forbidden' } };

  it.each([
    ['x:NoExecute', ['unseen-pods']],
    ['x:NoSchedule', []],
  ])('%s asks for %j', (specs, reasons) => {
    const { asks, impact } = preview([node('a')], planOf(['a', specs]), { coverage });
    expect(asks).toEqual(reasons);
    expect(impact.notChecked[0]).toContain('Not every pod can be seen');
  });

  it('does not take a missing budget for no budget', () => {
    const options = { coverage: { PodDisruptionBudget: coverage.Pod } };
    const { impact } = preview([node('a'), pod('p', { node: 'a' })], planOf(['a', 'x:NoExecute']), options);
    expect(impact.notChecked).toEqual([expect.stringContaining('Disruption budgets may be missing')]);
  });
});
