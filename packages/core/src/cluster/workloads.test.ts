import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { clusterOf, pod, viewOf, workload } from '../testing/objects.ts';
import { project } from './projection/project.ts';
import { findWorkload, podsOf, workloadsOf } from './workloads.ts';

const ownedBy = (name) => ({ ownerReferences: [{ kind: 'Deployment', name, controller: true }] });
const CONTROLLERS = [
  workload('Deployment', 'web'),
  workload('ReplicaSet', 'web-1', { metadata: ownedBy('web') }),
  workload('ReplicaSet', 'web-2', { metadata: ownedBy('web') }),
  workload('StatefulSet', 'db'),
];
const OWNERS = [
  undefined,
  ...[1, 2, 3].map((hash) => `ReplicaSet/web-${hash}`),
  'StatefulSet/db',
  'Job/unread',
];

const step = fc.record({
  name: fc.constantFrom('a', 'db', 'm', 'web', 'z'),
  namespace: fc.constantFrom('default', 'other'),
  owner: fc.constantFrom(...OWNERS),
  labels: fc.constantFrom({ 'pod-template-hash': '3' }),
  action: fc.constantFrom('put', 'put', 'remove', 'overlay'),
});

const summary = (view) =>
  workloadsOf(view).map((each) => [each.key, each.podCount, podsOf(each).map(({ name }) => name)]);

function expectEachFound(view) {
  const outline = (each) => each && { ...each, podGroups: new Set(each.podGroups) };
  for (const each of workloadsOf(view)) expect(outline(findWorkload(view, each))).toEqual(outline(each));
  for (const name of ['web-1', 'web-3'])
    expect(findWorkload(view, { kind: 'ReplicaSet', namespace: 'default', name })).toBeUndefined();
}

test.each([
  ['a template', workload('Deployment', 'web', { replicas: 7 })],
  ['an owner', workload('ReplicaSet', 'web-1')],
])('the list with %s changed equals one made afresh', (_, changed) => {
  const objects = [...CONTROLLERS, pod('a', { owner: 'ReplicaSet/web-1' })];
  const view = viewOf(objects);
  workloadsOf(view);
  expect(workloadsOf(view.with({ controllers: viewOf([changed]).controllers.values() }))).toEqual(
    workloadsOf(viewOf([...objects, changed])),
  );
});

test('the list that follows each change equals one made afresh', () => {
  const property = fc.property(fc.array(step, { maxLength: 30, size: 'max' }), (steps) => {
    const cluster = clusterOf(CONTROLLERS);
    const pods = new Map();
    for (const { name, action, ...options } of steps) {
      const key = `${options.namespace}/${name}`;
      if (action === 'overlay') {
        const emptied = cluster.view().with({ removePods: [...cluster.view().pods()] });
        expect(summary(emptied)).toEqual(summary(viewOf(CONTROLLERS)));
      } else if (action === 'put') {
        cluster.apply(project(pods.set(key, pod(name, options)).get(key)));
      } else if (pods.delete(key)) cluster.remove({ kind: 'Pod', namespace: options.namespace, name });
      const view = cluster.view();
      expect(summary(view)).toEqual(summary(viewOf([...CONTROLLERS, ...pods.values()])));
      expectEachFound(view);
      const others = viewOf([
        pod('new', options),
        workload('ReplicaSet', 'web-3', { metadata: ownedBy('api') }),
      ]);
      expectEachFound(view.with({ addPods: others.pods() }));
      expectEachFound(
        view.with({ controllers: others.controllers.values() }).with({ addPods: others.pods() }),
      );
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
