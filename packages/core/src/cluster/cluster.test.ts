import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { clusterOf, node, pod, viewOf, workload } from '../testing/objects.ts';
import { nodeGroupsOf } from './node-groups.ts';
import { project } from './projection/project.ts';
import { variantsOf, workloadsOf } from './workloads.ts';

const REPELS = {
  podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [{ topologyKey: 'zone' }] },
};

const change = fc.record({
  name: fc.constantFrom('p', 'q', 'r', 's'),
  isDeleted: fc.boolean(),
  options: fc.record(
    {
      node: fc.constantFrom('a', 'b'),
      owner: fc.constantFrom('Job/x', 'Job/y'),
      requests: fc.constantFrom({ cpu: '1' }, { cpu: '2', memory: '1Gi' }),
      labels: fc.constantFrom({ app: '1' }, { app: '2' }),
      affinity: fc.constant(REPELS),
      volumes: fc.constant([{ name: 'v', persistentVolumeClaim: { claimName: 'data' } }]),
    },
    { requiredKeys: [] },
  ),
});

function contents(view) {
  const { byLabels, ...flat } = view.podIndexes;
  const lines = [...Object.entries(flat), ...byLabels].flatMap(([index, groups]) =>
    [...groups.entries()].flatMap(([key, pods]) =>
      pods.map(({ name }) => `${index} ${JSON.stringify(key)} ${name}`),
    ),
  );
  const loads = ['a', 'b']
    .map((name) => view.loadOn(name))
    .map(({ pods, requests }) => ({ pods, ...requests }));
  return { lines: lines.toSorted(), count: view.podCount, loads };
}

test('indexes kept event by event, and overlays, equal a fresh build, and earlier views never change', () => {
  const property = fc.property(fc.array(change, { maxLength: 20 }), (changes) => {
    const cluster = clusterOf([]);
    const draft = cluster.view().draft();
    const objects = new Map();
    const history = [];
    for (const { name, isDeleted, options } of changes) {
      const object = pod(name, options);
      const former = draft.pod('default', name);
      draft.apply({ removePods: former ? [former] : [], addPods: isDeleted ? [] : [project(object).record] });
      if (isDeleted) {
        cluster.remove({ kind: 'Pod', namespace: 'default', name });
        objects.delete(name);
      } else {
        cluster.apply(project(object));
        objects.set(name, object);
      }
      history.push([cluster.view(), contents(viewOf([...objects.values()]))]);
      expect(contents(draft)).toEqual(history.at(-1)[1]);
    }
    for (const [view, expected] of history) expect(contents(view)).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('a draft that is read seldom, or only in part, equals a fresh build, and a group that it gave never changes', () => {
  const steps = fc.array(fc.tuple(change, fc.constantFrom('nothing', 'nothing', 'one group', 'all')), {
    maxLength: 20,
  });
  const property = fc.property(fc.array(change, { maxLength: 6 }), steps, (first, later) => {
    const objects = new Map(first.map(({ name, options }) => [name, pod(name, options)]));
    const below = viewOf([...objects.values()]);
    const records = new Map([...below.pods()].map((each) => [each.name, each]));
    const draft = below.draft();
    const given = [];
    for (const [{ name, isDeleted, options }, read] of later) {
      draft.apply({ removePods: records.has(name) ? [records.get(name)] : [] });
      for (const table of [objects, records]) table.delete(name);
      if (!isDeleted) {
        records.set(name, project(objects.set(name, pod(name, options)).get(name)).record);
        draft.apply({ addPods: [records.get(name)] });
      }
      if (read === 'all') contents(draft);
      if (read !== 'nothing') given.push([draft.podsOn('a'), [...draft.podsOn('a')]]);
    }
    expect(contents(draft)).toEqual(contents(viewOf([...objects.values()])));
    for (const [group, copy] of given) expect(group).toEqual(copy);
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
});

test('a change to nothing that is kept causes no new revision', () => {
  const cluster = clusterOf([node('a'), pod('p', { node: 'a' })]);
  const { revision } = cluster;
  const beating = node('a');
  beating.status.conditions[0].lastHeartbeatTime = '2026-01-01T12:00:05Z';
  cluster.apply(project(beating));
  cluster.apply(project(pod('p', { node: 'a', status: { podIP: '192.0.2.1' } })));
  expect(cluster.revision).toBe(revision);
  cluster.apply(project(pod('p', { node: 'a', status: { phase: 'Succeeded' } })));
  expect(cluster.view().podCount).toBe(0);
});

test('environment, arguments and unrelated annotations are dropped', () => {
  const containers = [{ name: 'main', args: ['secret'], env: [{ name: 'KEY', value: 'secret' }] }];
  expect(
    JSON.stringify(project(pod('p', { containers, metadata: { annotations: { note: 'secret' } } }))),
  ).not.toContain('secret');
});

test("node groups ignore order, timeAdded and the autoscaler's timestamp, but not other values", () => {
  const { nodes } = viewOf([
    node('a', { taints: ['x=1:NoSchedule', 'ToBeDeletedByClusterAutoscaler=1:NoSchedule'] }),
    node('b', {
      taints: [
        'ToBeDeletedByClusterAutoscaler=2:NoSchedule',
        { key: 'x', value: '1', effect: 'NoSchedule', timeAdded: '2026-01-01T00:00:00Z' },
      ],
    }),
    node('c', { taints: ['x=2:NoSchedule', 'ToBeDeletedByClusterAutoscaler=1:NoSchedule'] }),
  ]);
  expect(nodeGroupsOf(nodes).map((group) => group.nodes.map(({ name }) => name))).toEqual([
    ['a', 'b'],
    ['c'],
  ]);
});

test('a workload is the top owner, and its variants differ in their scheduling fields', () => {
  const ownerReferences = [{ apiVersion: 'apps/v1', kind: 'Deployment', name: 'web', controller: true }];
  const [web, ...others] = workloadsOf(
    viewOf([
      workload('Deployment', 'web'),
      workload('ReplicaSet', 'web-old', { metadata: { ownerReferences } }),
      pod('web-1', { owner: 'ReplicaSet/web-old' }),
      pod('web-2', { owner: 'ReplicaSet/web-5f', labels: { 'pod-template-hash': '5f' }, node: 'a' }),
      pod('web-3', { owner: 'ReplicaSet/web-old', requests: { cpu: '1' } }),
    ]),
  );
  expect([web.key, others]).toEqual(['Deployment/default/web', []]);
  expect(variantsOf(web).map((pods) => pods.map(({ name }) => name))).toEqual([
    ['web-1', 'web-2'],
    ['web-3'],
  ]);
});
