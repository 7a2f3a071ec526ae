import { expect, it } from 'vitest';
import { answer } from '../base/question.ts';
import { project } from '../cluster/projection/project.ts';
import { apartFrom, spreadOver, ZONE } from '../questions/explain/testing/objects.ts';
import { checkOf } from '../questions/impact/check.ts';
import { preview } from '../questions/impact/testing/preview.ts';
import { autoscalerStatus, node, nodePool, planOf, pod, viewOf, workload } from '../testing/index.ts';
import { rolloutOf } from './rollout.ts';
import { simulate } from './simulate.ts';

const TYPE = 'node.kubernetes.io/instance-type';
const labels = { app: 'web' };
const own = (name, more = {}) =>
  node(name, { labels: { 'karpenter.sh/nodepool': 'main', [TYPE]: 'm4', ...more } });
const fixedSize = { requirements: [{ key: TYPE, operator: 'In', values: ['m4'] }] };

function pool(limits, spec = fixedSize) {
  const object = nodePool('main', spec);
  return { ...object, spec: { ...object.spec, limits } };
}

/** Evicts six pods, of which a node holds two, from three nodes. */
function evict(objects, spec = {}, make = own) {
  const names = ['a', 'b', 'c'];
  const pods = [0, 1, 2, 3, 4, 5].map((index) =>
    pod(`web-${index}`, {
      owner: 'ReplicaSet/web',
      node: names[index % 3],
      labels,
      requests: { cpu: '1500m' },
      ...spec,
    }),
  );
  const nodes = names.map((name) => make(name, { [ZONE]: name }));
  const { impact, report } = preview(
    [...nodes, ...pods, ...objects],
    planOf(...names.map((name) => [name, 'x:NoExecute'])),
  );
  const counts = { stranded: impact.stranded.length, waiting: impact.waitingForPool.length };
  return {
    ...counts,
    nodes: report.newNodes,
    check: checkOf(impact),
    reason: report.stranded.items[0]?.reason,
  };
}

it('counts the nodes that a pool adds', () => {
  expect(evict([pool()])).toMatchObject({
    nodes: [{ pool: 'main', count: 3 }],
    waiting: 6,
    stranded: 0,
    check: 'pass',
  });
});

it('leaves room on them for DaemonSets', () => {
  const agent = workload('DaemonSet', 'agent', { requests: { cpu: '1500m' } });
  expect(evict([pool(), agent]).nodes).toEqual([{ pool: 'main', count: 6 }]);
});

it.each([{ cpu: '22' }, { nodes: '5' }])('strands what the limit %o leaves over', (limits) => {
  expect(evict([pool(limits)])).toMatchObject({
    nodes: [{ count: 2 }],
    waiting: 4,
    stranded: 2,
    check: 'fail',
    reason: expect.stringContaining('at its limit'),
  });
});

it('takes a smaller last instance where the pool may choose one', () => {
  expect(evict([pool({ cpu: '22' }, {})])).toMatchObject({ nodes: [{ count: 3 }], stranded: 1 });
});

it('goes on to the next pool', () => {
  expect(evict([pool({ nodes: '4' }), nodePool('extra', fixedSize)])).toMatchObject({
    nodes: [
      { pool: 'main', count: 1 },
      { pool: 'extra', count: 2 },
    ],
    stranded: 0,
  });
});

it('shares the nodes between the zones that the pods must spread over', () => {
  expect(
    evict([pool({ nodes: '6' })], { topologySpreadConstraints: spreadOver(ZONE, labels) }),
  ).toMatchObject({
    nodes: [{ count: 3 }],
    stranded: 0,
  });
});

it('does not count on nodes that would not help', () => {
  expect(evict([pool()], { affinity: apartFrom(labels, ZONE) })).toMatchObject({ waiting: 3, stranded: 3 });
});

it("keeps to a node group's maximum", () => {
  const member = (name) => node(name, { labels: { 'kubernetes.azure.com/agentpool': 'web' } });
  const spare = ['d', 'e', 'f', 'g'].map((name) => ({ ...member(name), spec: { unschedulable: true } }));
  expect(evict([...spare, autoscalerStatus(['web', 7, 8])], {}, member)).toMatchObject({
    nodes: [{ pool: 'web', count: 1 }],
    stranded: 4,
  });
});

it('replaces lost nodes with their like, within the limit that they free', () => {
  const pods = [0, 1].map((index) =>
    pod(`web-${index}`, { owner: 'ReplicaSet/web', node: 'a', requests: { cpu: '1500m' } }),
  );
  const { growth, failedRuns } = answer(
    simulate(viewOf([own('a'), pool({ cpu: '4' }), ...pods]), { lose: ['a'] }),
  );
  expect([growth.nodes, failedRuns]).toEqual([[{ pool: 'main', count: 1 }], 0]);
});

it.each([
  [['a'], 0],
  [['a', 'b'], 1],
])('after the loss of %o, the zone is down %d times', (lose, times) => {
  const nodes = [
    own('a', { [ZONE]: 'x' }),
    { ...own('b', { [ZONE]: 'x' }), spec: { unschedulable: true } },
    own('c', { [ZONE]: 'y' }),
  ];
  const tied = pod('db', { owner: 'ReplicaSet/db', node: 'a', nodeSelector: { [ZONE]: 'x' } });
  const { failedRuns, runs } = answer(simulate(viewOf([...nodes, pool(), tied]), { lose }));
  expect(failedRuns / runs).toBe(times);
});

it('plays nothing again where no pool could help', () => {
  const { impact } = preview(
    [node('a'), pod('web', { owner: 'ReplicaSet/web', node: 'a' })],
    planOf(['a', 'x:NoExecute']),
  );
  expect(impact.simulation.growth).toBeUndefined();
});

it.each([
  ['waits-for-nodes', '20'],
  ['stalls', '16'],
])('a rollout %s under a limit of %s cpu', (outcome, cpu) => {
  const { record } = project(workload('Deployment', 'web', { replicas: 10, requests: { cpu: '1500m' } }));
  expect(answer(rolloutOf(viewOf([own('a'), pool({ cpu })]), record)).outcome).toBe(outcome);
});

it.each([
  ['refused', '12'],
  ['waits-for-nodes', '31'],
])('a rollout that needs new nodes is %s under a quota of %s pods', (outcome, pods) => {
  const web = (replicas) => workload('Deployment', 'web', { replicas, labels, requests: { cpu: '1500m' } });
  const old = [0, 1].map((index) =>
    pod(`web-${index}`, { owner: 'Deployment/web', node: 'a', labels, requests: { cpu: '1500m' } }),
  );
  const quota = { kind: 'ResourceQuota', metadata: { name: 'team' }, spec: { hard: { pods } } };
  const view = viewOf([own('a'), pool(), quota, web(2), ...old]);
  const changed = project(workload('Deployment', 'web', { replicas: 30, labels, requests: { cpu: '1' } }));
  expect(answer(rolloutOf(view, changed.record)).outcome).toBe(outcome);
});
