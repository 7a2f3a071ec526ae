import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { answer } from '../base/question.ts';
import { judge } from '../kubernetes/scheduler/judge.ts';
import { node, pod, viewOf } from '../testing/objects.ts';
import { outcomeOf } from './simulate.ts';

const HOST = 'kubernetes.io/hostname';
const term = (app, topologyKey = HOST) => ({
  requiredDuringSchedulingIgnoredDuringExecution: [{ labelSelector: { matchLabels: { app } }, topologyKey }],
});
const spread = (app, topologyKey) => [
  { maxSkew: 1, topologyKey, whenUnsatisfiable: 'DoNotSchedule', labelSelector: { matchLabels: { app } } },
];
const replicas = (app, count, options = {}) =>
  Array.from({ length: count }, (_, index) => pod(`${app}-${index}`, { labels: { app }, ...options }));

function place(objects) {
  const placed = [...answer(outcomeOf(viewOf(objects), {})).replicas.values()].filter(
    ({ state }) => state === 'placed',
  );
  return Object.fromEntries(placed.map(({ pod: { name, nodeName } }) => [name, nodeName]));
}

describe('a run', () => {
  it.each([
    ['cpu', { requests: { cpu: '1500m' } }, 4],
    ['a host port', { ports: [{ containerPort: 80, hostPort: 80 }] }, 2],
    ['anti-affinity', { affinity: { podAntiAffinity: term('web') } }, 2],
    ['nothing', {}, 5],
  ])('never gives two pods the same room, where %s limits them', (_, options, count) => {
    expect(Object.keys(place([node('a'), node('b'), ...replicas('web', 5, options)]))).toHaveLength(count);
  });

  it('gives the room to the higher priority', () => {
    const requests = { cpu: '3' };
    expect(place([node('a'), pod('low', { requests }), pod('top', { requests, priority: 9 })])).toEqual({
      top: 'a',
    });
  });

  it('comes back to a pod that waits for a later one', () => {
    const follower = pod('cache', { affinity: { podAffinity: term('web') } });
    const objects = [
      node('a'),
      node('b'),
      follower,
      ...replicas('web', 1, { nodeSelector: { [HOST]: 'b' } }),
    ];
    expect(place(objects)).toEqual({ cache: 'b', 'web-0': 'b' });
  });

  it('finds no room on a node that is being deleted', () => {
    const leaving = node('a', { taints: ['ToBeDeletedByClusterAutoscaler=1:NoSchedule'] });
    expect(place([leaving, pod('p', { tolerations: [{ operator: 'Exists' }] })])).toEqual({});
  });

  it('agrees with the filters, asked one pod at a time: each placed pod fits, and no other does', () => {
    const anyNode = fc.record({
      taints: fc.constantFrom([], [], ['a:NoSchedule']),
      labels: fc.record({ zone: fc.constantFrom('x', 'y', 'z') }),
      allocatable: fc.record({ cpu: fc.constantFrom('2', '4'), pods: fc.constantFrom('3', '110') }),
    });
    const rules = [
      () => ({}),
      () => ({ tolerations: [{ key: 'a', operator: 'Exists' }] }),
      () => ({ ports: [{ containerPort: 80, hostPort: 80 }] }),
      () => ({ affinity: { podAffinity: term('w0', 'zone') } }),
      () => ({ affinity: { podAntiAffinity: term('w1', 'zone') } }),
      (app) => ({ affinity: { podAntiAffinity: term(app) } }),
      (app) => ({ topologySpreadConstraints: spread(app, 'zone') }),
    ];
    const anyWorkload = fc.tuple(
      fc.integer({ min: 1, max: 6 }),
      fc.constantFrom('0', '500m', '2'),
      fc.constantFrom(...rules),
    );
    const some = { minLength: 1, maxLength: 5 };
    const property = fc.property(fc.array(anyNode, some), fc.array(anyWorkload, some), (nodes, workloads) => {
      let view = viewOf([
        ...nodes.map((options, index) => node(`n${index}`, options)),
        ...workloads.flatMap(([count, cpu, rule], index) =>
          replicas(`w${index}`, count, { requests: { cpu }, ...rule(`w${index}`) }),
        ),
      ]);
      ({ view } = answer(outcomeOf(view, {})));
      // Spread and affinity hold when a pod is bound, and later pods may change what they count.
      const taken = [...view.pods()].flatMap((each) =>
        each.nodeName ? judge(view, each).blockers(view.node(each.nodeName)) : [],
      );
      expect(taken.filter(({ type }) => type !== 'spread-skew' && type !== 'pod-affinity')).toEqual([]);
      const missed = view.pendingPods.filter((each) => view.nodes.some((to) => judge(view, each).fits(to)));
      expect(missed.map(({ name }) => name)).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});
