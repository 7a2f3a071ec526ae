import { describe, expect, it } from 'vitest';
import { answer } from '../base/question.ts';
import { project } from '../cluster/projection/project.ts';
import { deploymentAllowance } from '../kubernetes/controllers/rollout/deployment.ts';
import { node, pod, viewOf, workload } from '../testing/objects.ts';
import { rolloutOf, rolloutsOf } from './rollout.ts';
import { simulate } from './simulate.ts';

const WHOLE_NODE = { requests: { cpu: '3' } };
const NOWHERE = { nodeSelector: { pool: 'none' } };
const NODES = ['a', 'b', 'c'];
const nodes = NODES.map((name) => node(name));
const rolling = (rollingUpdate) => ({ type: 'RollingUpdate', rollingUpdate });
const quota = (hard) => ({ kind: 'ResourceQuota', metadata: { name: 'team' }, spec: { hard } });

function app(kind, template, spec = {}, name = 'app') {
  const object = workload(kind, name, { replicas: 3, ...template });
  return { ...object, spec: { ...object.spec, ...spec } };
}

/** The stored workload, with one pod on each node. */
function running(kind, template, spec) {
  const stored = { ...app(kind, template, spec), metadata: { name: 'app', uid: 'app' } };
  const pods = NODES.map((on, index) =>
    pod(`app-${index}`, { owner: `${kind}/app`, node: on, labels: { app: 'app' }, ...template }),
  );
  return [stored, ...pods];
}

function applied(objects, ...manifests) {
  const apply = manifests.map((manifest) => ({ record: project(manifest).record }));
  return [...answer(rolloutsOf(viewOf([...nodes, ...objects]), { apply })).values()];
}

const ending = ([{ outcome, ready, wanted }]) => `${outcome} ${ready}/${wanted}`;

it.each([
  [undefined, 3, 1, 0],
  [undefined, 10, 3, 2],
  [rolling({ maxSurge: 0, maxUnavailable: '10%' }), 5, 0, 1],
])(
  'a strategy of %j lets %i replicas surge by %i and lack %i',
  (strategy, replicas, maxSurge, maxUnavailable) => {
    expect(deploymentAllowance(strategy, replicas)).toEqual({ maxSurge, maxUnavailable });
  },
);

describe('over pods that fill their nodes', () => {
  it.each([
    ['Deployment', {}, 'stalls 0/3'],
    ['Deployment', { strategy: { type: 'Recreate' } }, 'completes 3/3'],
    ['Deployment', { strategy: rolling({ maxSurge: 0 }) }, 'completes 3/3'],
    ['Deployment', { strategy: rolling({ maxUnavailable: 1 }) }, 'completes 3/3'],
    ['Deployment', { strategy: { type: 'Recreate' }, replicas: 5 }, 'stalls 3/5'],
    ['Deployment', { strategy: { type: 'Recreate' }, replicas: undefined }, 'completes 3/3'],
    ['Deployment', { paused: true }, 'completes 3/3'],
    ['StatefulSet', {}, 'completes 3/3'],
    ['DaemonSet', {}, 'completes 3/3'],
    ['DaemonSet', { updateStrategy: rolling({ maxSurge: 1, maxUnavailable: 0 }) }, 'stalls 0/3'],
  ])('a %s with %j %s', (kind, spec, expected) => {
    expect(ending(applied(running(kind, WHOLE_NODE), app(kind, WHOLE_NODE, spec)))).toBe(expected);
  });

  it.each([
    ['StatefulSet', {}, 'stalls 0/3', 2],
    ['StatefulSet', { updateStrategy: rolling({ partition: 2 }) }, 'stalls 2/3', 0],
    ['StatefulSet', { updateStrategy: rolling({ partition: 3 }) }, 'completes 3/3', 0],
    ['StatefulSet', { updateStrategy: { type: 'OnDelete' } }, 'completes 3/3', 0],
    ['Deployment', { strategy: rolling({ maxUnavailable: 2 }) }, 'stalls 0/3', 1],
  ])('a %s with %j and a template that fits nowhere %s, beside %i old pods', (kind, spec, expected, old) => {
    const results = applied(running(kind, WHOLE_NODE), app(kind, NOWHERE, spec));
    expect([ending(results), results[0].old.length]).toEqual([expected, old]);
  });
});

it.each([
  [{ parallelism: 5 }, 'stalls 3/5'],
  [{ parallelism: 5, completions: 2 }, 'completes 2/2'],
  [{ parallelism: 5, suspend: true }, 'completes 0/0'],
])('a Job with %j %s', (spec, expected) => {
  expect(ending(applied([], { ...app('Job', WHOLE_NODE, spec), apiVersion: 'batch/v1' }))).toBe(expected);
});

it.each([
  [{}, 'refused 0/3'],
  [{ strategy: rolling({ maxUnavailable: 1 }) }, 'completes 3/3'],
])('under a full quota, a Deployment with %j is %s', (spec, expected) => {
  const objects = [...running('Deployment', {}), quota({ pods: '3' })];
  expect(ending(applied(objects, app('Deployment', {}, spec)))).toBe(expected);
});

it('fails one of two workloads that each fit alone', () => {
  const rivals = ['one', 'two'].map((name) => app('Deployment', WHOLE_NODE, { replicas: 2 }, name));
  const outcomes = applied([], ...rivals).map(({ outcome }) => outcome);
  expect(outcomes.toSorted()).toEqual(['stalls', 'unknown']);
});

it("keeps a StatefulSet's pod with its volume, and makes no claim of a class that is missing", () => {
  const claims = (storageClassName) => ({
    volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: { storageClassName } }],
  });
  const onNode = {
    nodeSelectorTerms: [
      { matchExpressions: [{ key: 'kubernetes.io/hostname', operator: 'In', values: ['a'] }] },
    ],
  };
  const storage = [
    { kind: 'PersistentVolume', metadata: { name: 'disk' }, spec: { nodeAffinity: { required: onNode } } },
    {
      kind: 'PersistentVolumeClaim',
      metadata: { name: 'data-app-0', annotations: { 'pv.kubernetes.io/bind-completed': 'yes' } },
      spec: { volumeName: 'disk' },
    },
  ];
  const moved = app(
    'StatefulSet',
    { nodeSelector: { 'kubernetes.io/hostname': 'b' } },
    { ...claims('fast'), replicas: 1 },
  );
  expect(ending(applied(storage, moved))).toBe('stalls 0/1');
  expect(ending(applied(storage, app('StatefulSet', {}, claims('fats'))))).toBe('stalls 1/3');
});

it("counts a StatefulSet's new claims against the quota", () => {
  const spec = { storageClassName: 'disk', resources: { requests: { storage: '4Gi' } } };
  const set = app('StatefulSet', {}, { volumeClaimTemplates: [{ metadata: { name: 'data' }, spec }] });
  const disks = { kind: 'StorageClass', metadata: { name: 'disk' }, provisioner: 'example.com/disk' };
  expect(ending(applied([disks, quota({ 'requests.storage': '10Gi' })], set))).toBe('refused 2/3');
});

it('does not wait for nodes where a quota refuses the rest anyway', () => {
  const [{ stop }] = applied([quota({ pods: '4' })], app('Deployment', WHOLE_NODE, { replicas: 5 }));
  expect(stop.type).toBe('refused');
});

describe('a rollout that is stuck', () => {
  const owned = (name, template) => ({
    ...app('ReplicaSet', template, {}, name),
    metadata: { name, uid: name, ownerReferences: [{ kind: 'Deployment', name: 'app' }] },
  });
  const next = { requests: { cpu: '3500m' } };
  const stuck = viewOf([
    ...nodes,
    { ...app('Deployment', next), metadata: { name: 'app', uid: 'app' } },
    owned('old', WHOLE_NODE),
    owned('new', next),
    ...NODES.map((on) => pod(`old-${on}`, { owner: 'ReplicaSet/old', node: on, ...WHOLE_NODE })),
    pod('new-a', { owner: 'ReplicaSet/new', ...next }),
  ]);
  const live = stuck.controller({ kind: 'Deployment', namespace: 'default', name: 'app' });

  it('stays so on its own Pending pod', () => {
    expect(answer(rolloutOf(stuck, live))).toMatchObject({
      outcome: 'stalls',
      stop: { pod: { name: 'new-a' } },
    });
  });

  it('completes with another strategy', () => {
    const changed = { ...live, rollout: { strategy: rolling({ maxUnavailable: 1 }) } };
    expect(ending([answer(rolloutOf(stuck, changed))])).toBe('completes 3/3');
  });

  it("waits for a StatefulSet's Pending pod, even once the template is mended", () => {
    const objects = [
      running('StatefulSet', NOWHERE)[0],
      pod('app-0', { owner: 'StatefulSet/app', ...NOWHERE }),
    ];
    const [{ stop }] = applied(objects, app('StatefulSet', {}));
    expect(stop).toMatchObject({ type: 'unplaced', isUpdated: false, pod: { name: 'app-0' } });
  });
});

describe("a lost node's pod is not made again", () => {
  const holdsOf = (objects, lose) =>
    [...answer(simulate(viewOf([...nodes, ...objects]), { lose })).short.values()].flatMap(({ items }) =>
      items.map(({ hold }) => hold),
    );

  it.each([
    ['ResourceQuota', quota({ pods: '2' })],
    [
      'LimitRanger',
      {
        kind: 'LimitRange',
        metadata: { name: 'small' },
        spec: { limits: [{ type: 'Container', max: { cpu: '500m' } }] },
      },
    ],
  ])('where %s refuses it', (by, rule) => {
    const objects = [...running('ReplicaSet', { requests: { cpu: '1' } }), rule];
    expect(holdsOf(objects, ['a'])).toMatchObject([{ refusal: { by } }]);
  });

  it('while an earlier pod of its StatefulSet has no node', () => {
    expect(holdsOf(running('StatefulSet', WHOLE_NODE), ['a', 'b'])).toEqual([
      undefined,
      { type: 'ordered', behind: 'app-0' },
    ]);
    expect(holdsOf(running('StatefulSet', { requests: { cpu: '1' } }), ['a', 'b'])).toEqual([]);
  });
});
