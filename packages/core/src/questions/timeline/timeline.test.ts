import { describe, expect, test } from 'vitest';
import { answer } from '../../base/question.ts';
import { clusterOf, node, NOW, pod, taint, viewOf, workload } from '../../testing/objects.ts';
import {
  afterWrite,
  clarified,
  detailsOf,
  inferDeletions,
  inferWrites,
  NodeRecorder,
  pastOf,
  PodRecorder,
  tellsOfDeletion,
  timelineOf,
} from './index.ts';

const at = (seconds) => NOW - 600_000 + seconds * 1000;
const iso = (seconds) => new Date(at(seconds)).toISOString();
const MAINT = 'maint:NoExecute';
const ALL = { from: 0, to: Infinity, routine: true };

const write = (seconds, name, before, after, more = {}) => ({
  type: 'write',
  time: at(seconds),
  actor: 'person',
  node: name,
  uid: `uid-${name}`,
  manager: 'kubectl-taint',
  before,
  after,
  ...more,
});
const own = (seconds, before, after) =>
  write(seconds, 'a', before, after, { manager: 'taintmap', edit: { id: `e${seconds}` }, isConfirmed: true });
const writtenBy = (manager, seconds, more = {}) => ({
  managedFields: [{ manager, time: iso(seconds), fieldsV1: { 'f:spec': { 'f:taints': {} }, ...more } }],
});
const event = (name, seconds, message = 'Marking for deletion Pod') => ({
  apiVersion: 'v1',
  kind: 'Event',
  metadata: { name },
  reason: 'TaintManagerEviction',
  message,
  lastTimestamp: iso(seconds),
  involvedObject: { kind: 'Pod', namespace: 'default', name },
});
const entriesOf = (records, edits = [], view = viewOf([])) =>
  answer(detailsOf(view, { records, own: edits }, ALL)).details.toReversed();

describe('entries', () => {
  test("one writer's like change to many nodes is one, and another's or a later one is not", () => {
    const records = [
      write(0, 'a', '', MAINT),
      write(1, 'b', 'x:NoSchedule', `${MAINT},x:NoSchedule`),
      write(2, 'c', '', MAINT, { manager: 'argocd' }),
      write(200, 'd', '', MAINT),
    ];
    expect(entriesOf(records).map(({ nodes }) => nodes.names)).toEqual([['a', 'b'], ['c'], ['d']]);
  });

  test('versions order what two servers saw, whatever their delays', () => {
    const seen = (delay) => [
      write(delay, 'a', '', MAINT, { version: 5 }),
      write(delay + 0.1, 'a', MAINT, '', { version: 6 }),
    ];
    expect(entriesOf([...seen(0), ...seen(0.5)])).toMatchObject([
      { added: [taint(MAINT)] },
      { removed: [taint(MAINT)] },
    ]);
  });

  test('our own edits are taken out of the gap in which they were made', () => {
    const gap = write(50, 'a', '', 'x:NoSchedule,y:NoSchedule,z:NoSchedule', {
      version: 9,
      within: { from: at(0), to: at(100) },
    });
    const edits = [own(10, '', 'x:NoSchedule'), own(20, 'x:NoSchedule', 'x:NoSchedule,y:NoSchedule')];
    expect(
      entriesOf([gap], edits).map(({ source, added }) => [source, ...added.map(({ key }) => key)]),
    ).toEqual([
      ['history', 'x'],
      ['history', 'y'],
      ['inferred', 'z'],
    ]);
  });

  test('a revert leaves alone a node that was changed since, or replaced', () => {
    const view = viewOf([
      node('a', { taints: ['t=1:NoSchedule'] }),
      node('b', { taints: ['t=2:NoSchedule'] }),
      node('c', { taints: ['t=1:NoSchedule'], metadata: { uid: 'new' } }),
    ]);
    const [{ revert }] = entriesOf(
      ['a', 'b', 'c'].map((name) => write(0, name, '', 't=1:NoSchedule')),
      [],
      view,
    );
    expect(revert).toEqual([
      {
        nodes: [{ name: 'a', uid: 'uid-a' }],
        changes: [{ type: 'remove', key: 't', effect: 'NoSchedule', ifValue: '1' }],
      },
    ]);
  });

  test("a taint's bar lasts from its arrival to its removal, and churn is folded", () => {
    const records = [
      ...['a', 'b'].flatMap((name, index) => [
        write(60 + index / 10, name, '', MAINT),
        write(300 + index / 10, name, MAINT, ''),
      ]),
      write(400, 'a', '', 'node.kubernetes.io/not-ready:NoSchedule', { actor: 'routine' }),
    ];
    const view = viewOf([node('a', { taints: ['node.kubernetes.io/not-ready:NoSchedule'] }), node('b')]);
    const { lanes, folded } = answer(
      timelineOf(view, { records, own: [] }, { from: at(0), to: NOW }, { offset: 0, limit: 9 }),
    );
    expect(folded).toBe(1);
    expect(lanes.items[0].rows.items).toEqual([
      { taint: taint(MAINT), isChanged: true, bars: [{ from: at(60), to: at(300.1), nodes: 2 }] },
    ]);
  });
});

describe('inference', () => {
  function infer(objects) {
    const view = viewOf(objects);
    const writes = view.nodes.flatMap((each) => inferWrites(view, each));
    const deletions = inferDeletions(
      view,
      [...view.all('Event').values()].filter(tellsOfDeletion),
      writes,
      [],
    );
    return entriesOf([...clarified(writes, deletions), ...deletions], [], view);
  }
  const tainted = (name, seconds, ...taints) =>
    node(name, { taints, metadata: writtenBy('kubectl-taint', seconds) });

  test('the last writer alone does not tell which taint it changed', () => {
    expect(infer([tainted('a', 0, MAINT)])).toMatchObject([
      { type: 'written', added: [], held: [taint(MAINT)], revert: [] },
    ]);
  });

  test('deletions just after the only NoExecute change are its own, and later or cancelled ones are not', () => {
    const entries = infer([
      tainted('a', 0, MAINT, 'pool:NoSchedule'),
      event('web', 2),
      event('spared', 2, 'Cancelling deletion of Pod'),
      event('late', 200),
    ]);
    expect(entries).toMatchObject([
      { added: [taint(MAINT)], evicted: 1 },
      { type: 'deletions', evicted: 1 },
    ]);
  });

  test('with two NoExecute changes, an event is put down to neither, unless its workload tolerates one', () => {
    const both = [tainted('a', 0, MAINT), tainted('b', 1, 'other:NoExecute'), event('web-x7k2p', 2)];
    expect(infer(both).map(({ type }) => type)).toEqual(['written', 'deletions']);
    const web = [
      workload('ReplicaSet', 'web'),
      pod('web-abcde', { owner: 'ReplicaSet/web', tolerations: [{ key: 'other', operator: 'Exists' }] }),
    ];
    expect(infer([...both, ...web])).toMatchObject([
      { added: [taint(MAINT)], evicted: 1 },
      { type: 'written' },
    ]);
  });

  test("a kubelet's registration is no change", () => {
    expect(
      infer([node('a', { taints: [MAINT], metadata: writtenBy('kubelet', 0, { 'f:metadata': {} }) })]),
    ).toEqual([]);
  });
});

describe('recording', () => {
  test.each([
    ['kubectl-taint', 'node.kubernetes.io/not-ready:NoSchedule', 'person'],
    ['kube-controller-manager', 'node.kubernetes.io/not-ready:NoSchedule', 'routine'],
    ['some-operator', 'node.kubernetes.io/out-of-service:NoExecute', 'program'],
  ])('%s adding %s is by a %s, and so is its removal, which has no writer', (manager, added, actor) => {
    const recorder = new NodeRecorder(undefined, []);
    const [bare, tainted] = [
      viewOf([node('a')]),
      viewOf([node('a', { taints: [added], metadata: writtenBy(manager, 0) })]),
    ];
    const sighting = (view) => ({ node: view.node('a'), time: at(1) });
    recorder.meet(bare, sighting(bare));
    expect([tainted, bare].map((view) => recorder.see(view, sighting(view)))).toMatchObject([
      { actor, manager },
      { actor, manager: undefined },
    ]);
  });

  test('a taint that is put back by hand is still the one that the node began with', () => {
    const writes = [write(0, 'a', 'gpu:NoSchedule', ''), write(1, 'a', '', `gpu:NoSchedule,${MAINT}`)];
    expect(writes.reduce(afterWrite, undefined).arrivals).toMatchObject({
      'gpu:NoSchedule': { isByHand: false },
      [MAINT]: { isByHand: true },
    });
  });

  test("a DaemonSet's pod counts only where a taint is why it went, and a workload is followed until it is whole", () => {
    const disrupted = {
      conditions: [{ type: 'DisruptionTarget', status: 'True', reason: 'DeletionByTaintManager' }],
    };
    const pods = [
      pod('web-1', { node: 'a', owner: 'ReplicaSet/web', status: disrupted }),
      ...['a', 'b'].map((name) => pod(`agent-${name}`, { node: name, owner: 'DaemonSet/agent' })),
    ];
    const rest = [node('a', { taints: [MAINT] }), node('b'), workload('ReplicaSet', 'web', { replicas: 1 })];
    const cluster = clusterOf([...rest, ...pods]);
    const recorder = new PodRecorder();
    cluster.observer = { pod: (former, next) => recorder.hear(former, next, () => at(0)) };
    for (const each of cluster.records('Pod')) cluster.remove(each);
    expect(recorder.deletions(cluster.view(), at(5))).toMatchObject([
      { name: 'web-1', taint: MAINT },
      { name: 'agent-a', taint: MAINT },
    ]);
    const recoveries = (view) => recorder.follow(() => view, at(9)).filter(({ type }) => type === 'recovery');
    expect(recoveries(cluster.view())).toEqual([]);
    expect(recoveries(viewOf([...rest, pod('web-2', { node: 'b', owner: 'ReplicaSet/web' })]))).toMatchObject(
      [{ workload: { name: 'web' } }],
    );
  });
});

test.each([
  ['two writers', 3, 'operator', 'argocd', 1],
  ['a program and a writer that left no name', 3, 'operator', undefined, 1],
  ['two writers, but only twice', 2, 'operator', 'argocd', 0],
  ['one writer', 5, 'operator', 'operator', 0],
  ['a person who tries it out', 5, 'kubectl-taint', undefined, 0],
])('a taint that is added and removed by %s', (_, rounds, adder, remover, disputes) => {
  const actor = adder === 'operator' ? 'program' : 'person';
  const records = Array.from({ length: rounds }, (__, round) => [
    write(round * 60, 'a', '', MAINT, { manager: adder, actor }),
    write(round * 60 + 5, 'a', MAINT, '', { manager: remover, actor }),
  ]).flat();
  expect(answer(pastOf({ records, own: [] }, NOW)).disputes).toHaveLength(disputes);
});
