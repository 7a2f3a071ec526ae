import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { answer } from '../../base/question.ts';
import { node, pod, viewOf, workload } from '../../testing/objects.ts';
import { planOf, withPlan } from '../../testing/plans.ts';
import { checkOf } from './check.ts';
import { cureOf } from './cure.ts';
import { immediateImpactOf, impactOf } from './impact.ts';
import { roomOf } from './room.ts';
import { budget, preview } from './testing/preview.ts';

const replicas = (app, count, cpu, options = {}) =>
  Array.from({ length: count }, (_, index) =>
    pod(`${app}-${index}`, { owner: `ReplicaSet/${app}`, labels: { app }, requests: { cpu }, ...options }),
  );
const namesOf = (items) => items.map(({ pod: { name } }) => name).toSorted();
const EVICT_A = planOf(['a', 'x:NoExecute']);
const inPool = (name, labels = {}) =>
  node(name, { labels: { 'eks.amazonaws.com/nodegroup': 'general', ...labels } });

describe('chance', () => {
  it('picks which of two workloads gets the last room, and the check fails all the same', () => {
    const objects = [
      node('a', { allocatable: { cpu: '8' } }),
      node('b'),
      ...replicas('one', 1, '3', { node: 'a' }),
      ...replicas('two', 1, '3', { node: 'a' }),
    ];
    const { impact, asks } = preview(objects, EVICT_A);
    expect([namesOf(impact.stranded), namesOf(impact.atRisk)]).toEqual([[], ['one-0', 'two-0']]);
    expect([asks, checkOf(impact)]).toEqual([['evicts', 'at-risk'], 'fail']);
  });

  it('puts a large pod at risk where small ones may spread out before it', () => {
    const objects = [
      node('a', { allocatable: { cpu: '8' } }),
      node('b'),
      node('c'),
      ...replicas('large', 1, '4', { node: 'a' }),
      ...replicas('small', 2, '1', { node: 'a' }),
    ];
    const { impact } = preview(objects, EVICT_A);
    expect([namesOf(impact.stranded), namesOf(impact.atRisk), checkOf(impact)]).toEqual([
      [],
      ['large-0'],
      'unknown',
    ]);
  });

  it('picks the victim among pods of one priority that started in the same second', () => {
    const objects = [
      node('a'),
      node('b'),
      ...replicas('vital', 1, '2', { node: 'a', priority: 100 }),
      ...replicas('one', 1, '2', { node: 'b' }),
      ...replicas('two', 1, '2', { node: 'b' }),
    ];
    const { impact } = preview(objects, EVICT_A);
    expect([namesOf(impact.stranded), namesOf(impact.atRisk)]).toEqual([[], ['one-0', 'two-0']]);
  });

  it('is no fault of the plan where Pending pods compete anyway', () => {
    const elsewhere = node('far', { taints: ['y:NoSchedule'] });
    const objects = [node('a'), elsewhere, ...replicas('one', 1, '3'), ...replicas('two', 1, '3')];
    expect(checkOf(preview(objects, planOf(['far', 'x:NoSchedule'])).impact)).toBe('pass');
  });
});

it('the check is unknown where a pod that moves has a claim that was not read', () => {
  const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }];
  const coverage = { PersistentVolumeClaim: { state: 'unknown', reason: 'they are forbidden' } };
  const check = (on) =>
    checkOf(
      preview([node('a'), node('b'), ...replicas('db', 1, '1', { node: on, volumes })], EVICT_A, { coverage })
        .impact,
    );
  expect(['a', 'b', undefined].map(check)).toEqual(['unknown', 'pass', 'pass']);
});

describe('preemption', () => {
  const objects = [
    node('a'),
    node('b'),
    budget('train', { minAvailable: 4 }),
    ...replicas('serve', 1, '4', { node: 'a', priority: 10 }),
    ...replicas('train', 4, '1', { node: 'b' }),
  ];

  it('follows an eviction, past a budget, and strands the victims', () => {
    const { impact, fates, stranded, asks, warning } = preview(objects, EVICT_A);
    expect(fates).toEqual({ 'serve-0': 'placed' });
    const victim = { node: 'b', by: { name: 'serve' }, isCertain: true, fate: 'stranded' };
    expect(impact.preempted).toMatchObject([victim, victim, victim, victim]);
    expect(stranded.toSorted()).toEqual(['train-0', 'train-1', 'train-2', 'train-3']);
    expect(asks).toEqual(['evicts', 'preempts', 'strands']);
    expect(warning('budget-bypassed')).toContain('preempts past a budget');
  });

  it('may free room for a waiting pod of higher priority, ahead of the pod that preempted', () => {
    const outcomeWith = (priority) => {
      const patient = { node: 'a', priority, preemptionPolicy: 'Never' };
      const { impact } = preview([...objects, ...replicas('patient', 1, '1', patient)], EVICT_A);
      const others = (items) => namesOf(items).filter((name) => !name.startsWith('train'));
      return [others(impact.stranded), others(impact.atRisk)];
    };
    expect(outcomeWith(11)).toEqual([[], ['patient-0', 'serve-0']]);
    expect(outcomeWith(10)).toEqual([['patient-0'], []]);
  });

  it("goes on with the victims' replacements", () => {
    const chain = [
      node('a'),
      node('b'),
      node('c', { allocatable: { cpu: '3' } }),
      ...replicas('top', 1, '4', { node: 'a', priority: 2 }),
      ...replicas('middle', 1, '3', { node: 'b', priority: 1 }),
      ...replicas('low', 1, '3', { node: 'c' }),
    ];
    const { impact, stranded } = preview(chain, EVICT_A);
    expect(impact.preempted.map(({ pod: { name }, by, fate }) => [name, by.name, fate])).toEqual([
      ['low-0', 'middle', 'stranded'],
      ['middle-0', 'top', 'placed'],
    ]);
    expect(stranded).toEqual(['low-0']);
  });

  it('follows the removal of a taint, which deletes nothing itself', () => {
    const closed = [
      node('b', { taints: ['x:NoSchedule'] }),
      ...replicas('serve', 1, '4', { priority: 10 }),
      ...replicas('train', 1, '1', { node: 'b' }),
    ];
    const { unblocked, asks } = preview(closed, planOf(['b', 'x-']));
    expect([unblocked, asks]).toEqual([['serve-0'], ['preempts', 'strands']]);
  });

  it('is left out where a Pending pod would preempt with no edit at all', () => {
    const waiting = [
      node('a', { allocatable: { cpu: '0' } }),
      node('b'),
      ...replicas('serve', 1, '4', { priority: 10 }),
      ...replicas('train', 1, '1', { node: 'b' }),
    ];
    expect(preview(waiting, planOf(['a', 'x:NoSchedule'])).asks).toEqual([]);
  });

  it('is unknown to the quick answer, which has every pod that the taint deletes', () => {
    const impact = answer(immediateImpactOf(viewOf(objects), EVICT_A));
    expect(impact.evictions).toMatchObject([{ pod: { name: 'serve-0' }, fate: 'unknown' }]);
    expect([impact.preempted, checkOf(impact)]).toEqual([[], 'unknown']);
  });
});

describe('room', () => {
  it('goes to a pod that is Pending already, in the preview and on the screens', () => {
    const objects = [
      node('a'),
      node('b'),
      ...replicas('web', 1, '3', { node: 'a' }),
      ...replicas('queued', 1, '3'),
    ];
    expect(preview(objects, EVICT_A).stranded).toEqual(['web-0']);
    expect(withPlan(viewOf(objects), EVICT_A).pendingPods.map(({ name }) => name)).toEqual(['web-0']);
  });

  it('is found for any number of replacements', () => {
    const large = { allocatable: { pods: '300' } };
    const view = viewOf([node('a', large), node('b', large), ...replicas('web', 201, '0', { node: 'a' })]);
    expect(withPlan(view, EVICT_A).podsOn('b')).toHaveLength(201);
  });

  it('comes free when a terminating pod ends, and not while one is stuck', () => {
    const terminating = (deletionTimestamp) => [
      node('a'),
      node('b'),
      ...replicas('web', 1, '3', { node: 'a' }),
      ...replicas('old', 1, '3', { node: 'b', metadata: { deletionTimestamp } }),
    ];
    expect(preview(terminating('2026-01-01T12:00:20Z'), EVICT_A).stranded).toEqual([]);
    expect(preview(terminating('2026-01-01T09:00:00Z'), EVICT_A).stranded).toEqual(['web-0']);
  });

  it("is taken by a DaemonSet's pod on a node that opens to it", () => {
    const view = viewOf([
      node('a', { taints: ['x:NoSchedule'] }),
      workload('DaemonSet', 'logs', { requests: { cpu: '1' } }),
    ]);
    expect(withPlan(view, planOf(['a', 'x-'])).loadOn('a').requests.cpu).toBe(1000);
  });

  it('is one volume for one claim', () => {
    const claim = (name) => ({
      apiVersion: 'v1',
      kind: 'PersistentVolumeClaim',
      metadata: { name, namespace: 'default' },
      spec,
    });
    const spec = {
      storageClassName: 'local',
      accessModes: ['ReadWriteOnce'],
      resources: { requests: { storage: '1Gi' } },
    };
    const objects = [
      node('a', { taints: ['x:NoSchedule'] }),
      {
        apiVersion: 'storage.k8s.io/v1',
        kind: 'StorageClass',
        metadata: { name: 'local' },
        provisioner: 'kubernetes.io/no-provisioner',
        volumeBindingMode: 'WaitForFirstConsumer',
      },
      {
        apiVersion: 'v1',
        kind: 'PersistentVolume',
        metadata: { name: 'disk' },
        spec: { ...spec, capacity: { storage: '1Gi' } },
        status: { phase: 'Available' },
      },
      ...['one', 'two'].flatMap((name) => [
        claim(name),
        pod(name, { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: name } }] }),
      ]),
    ];
    expect(preview(objects, planOf(['a', 'x-'])).unblocked).toEqual(['one']);
  });

  it('is told for each node, with where the pods go', () => {
    const { impact } = preview(
      [node('a', { allocatable: { cpu: '8' } }), node('b'), ...replicas('web', 2, '3', { node: 'a' })],
      EVICT_A,
    );
    const { nodes, flows } = answer(roomOf(impact.simulation));
    expect(nodes).toMatchObject([
      { change: 'edited', before: { pods: 2 }, after: { pods: 0 }, podsOut: 2 },
      { change: undefined, after: { requests: { cpu: 3000 } }, podsIn: 1 },
    ]);
    expect(flows).toEqual([
      { from: 'a', to: 'b', pods: 1 },
      { from: 'a', to: undefined, pods: 1 },
    ]);
  });
});

describe('a lost node', () => {
  const lose = (objects, names) => answer(impactOf(viewOf(objects), undefined, { lose: names }));

  it('takes every pod with it, whatever it tolerates', () => {
    const tolerations = [{ operator: 'Exists' }];
    const impact = lose(
      [
        node('a'),
        node('b'),
        ...replicas('web', 1, '1', { node: 'a', tolerations }),
        pod('agent', { node: 'a', owner: 'DaemonSet/agent', tolerations }),
      ],
      ['a'],
    );
    expect(impact.evictions).toMatchObject([
      { pod: { name: 'agent' }, fate: 'not-recreated', taint: undefined },
      { pod: { name: 'web-0' }, fate: 'placed', to: 'b' },
    ]);
    expect(checkOf(impact)).toBe('pass');
  });

  it('strands a workload whose template names it', () => {
    const objects = [
      node('a'),
      node('b'),
      workload('ReplicaSet', 'web', { nodeName: 'a' }),
      ...replicas('web', 1, '1', { node: 'a' }),
    ];
    expect(namesOf(lose(objects, ['a']).stranded)).toEqual(['web-0']);
  });

  it('warns where topology spread would hold replacements back until the Node is deleted', () => {
    const topologySpreadConstraints = [
      {
        maxSkew: 1,
        topologyKey: 'zone',
        whenUnsatisfiable: 'DoNotSchedule',
        labelSelector: { matchLabels: { app: 'web' } },
      },
    ];
    const nodes = ['a', 'b'].map((name) => node(name, { labels: { zone: name } }));
    const { warnings } = lose(
      [...nodes, ...replicas('web', 1, '1', { node: 'a', topologySpreadConstraints })],
      ['a'],
    );
    expect(warnings.map(({ code }) => code)).toEqual(['spread-domain-lost']);
  });
});

describe('the cure', () => {
  const cure = (objects) => answer(cureOf(preview(objects, EVICT_A).impact.simulation));
  const full = [inPool('b'), ...replicas('other', 1, '4', { node: 'b' })];
  const large = node('a', { allocatable: { cpu: '16' } });

  it("counts the pool's nodes that it takes, with their DaemonSets", () => {
    const agent = [
      workload('DaemonSet', 'agent', { requests: { cpu: '1' } }),
      pod('agent-b', { node: 'b', owner: 'DaemonSet/agent', requests: { cpu: '1' } }),
    ];
    expect(cure([large, ...full, ...agent, ...replicas('web', 3, '2', { node: 'a' })])).toMatchObject({
      nodes: [{ pool: 'general', like: 'b', count: 3 }],
      cured: [{ name: 'web' }],
      remaining: [],
    });
  });

  it('names what no node would cure', () => {
    const pinned = replicas('pinned', 1, '1', { node: 'a', nodeSelector: { 'kubernetes.io/hostname': 'a' } });
    expect(cure([large, ...full, ...pinned, ...replicas('web', 1, '2', { node: 'a' })])).toMatchObject({
      nodes: [{ count: 1 }],
      remaining: [{ name: 'pinned' }],
    });
    expect(cure([large, ...full, ...pinned])).toBeUndefined();
  });
});

it('keeps its own plan, which Apply writes, where another has the same edits', () => {
  const view = viewOf([node('a')]);
  const other = { ...EVICT_A, cluster: 'elsewhere', undoes: 'an-entry' };
  expect([EVICT_A, other].map((plan) => answer(impactOf(view, plan)).plan)).toEqual([EVICT_A, other]);
});

it('folds like warnings into one, behind a broken budget', () => {
  const pools = ['a', 'b', 'c'].map((name) =>
    node(name, { labels: { 'eks.amazonaws.com/nodegroup': name } }),
  );
  const objects = [
    ...pools,
    node('d'),
    budget('web', { minAvailable: 1 }),
    ...replicas('web', 1, '1', { node: 'a' }),
  ];
  expect(preview(objects, planOf(['a b c', 'x:NoExecute'])).impact.warnings).toMatchObject([
    { code: 'budget-bypassed' },
    {
      code: 'not-in-pool',
      objects: [{ name: 'a' }, { name: 'b' }, { name: 'c' }],
      more: [expect.any(String), expect.any(String)],
    },
  ]);
});

it('the preview and the screens tell of one outcome, and one input has one answer', () => {
  const anyWorkload = fc.record({
    on: fc.array(fc.constantFrom('a', 'a', 'b', 'c', undefined), { minLength: 1, maxLength: 3 }),
    cpu: fc.constantFrom('500m', '1', '2'),
    priority: fc.constantFrom(0, 0, 5, 10),
  });
  const property = fc.property(fc.array(anyWorkload, { minLength: 1, maxLength: 5 }), (workloads) => {
    const objects = [
      ...['a', 'b', 'c'].map((name) => node(name)),
      ...workloads.flatMap(({ on, cpu, priority }, index) =>
        on.map((name, at) =>
          pod(`w${index}-${at}`, { owner: `ReplicaSet/w${index}`, node: name, requests: { cpu }, priority }),
        ),
      ),
    ];
    const { impact } = preview(objects, EVICT_A);
    const screens = withPlan(viewOf(objects), EVICT_A);
    const nodeOf = ({ pod: { name } }) => screens.pod('default', name).nodeName;
    const deleted = [...impact.evictions, ...impact.preempted];
    expect(deleted.map(nodeOf)).toEqual(deleted.map(({ to }) => to));
    expect(impact.unblocked.map(nodeOf)).toEqual(impact.unblocked.map((each) => each.node));
    expect(
      impact.stranded
        .filter(({ when }) => when !== 'on-restart')
        .map(nodeOf)
        .filter(Boolean),
    ).toEqual([]);
    expect(screens.podCount).toBe(impact.view.podCount);
    expect(namesOf(preview(objects, EVICT_A).impact.atRisk)).toEqual(namesOf(impact.atRisk));
  });
  fc.assert(property, { seed: 12, numRuns: 60 });
});
