import { NOW, node, pod, viewOf, workload } from '@taintmap/core/testing';
import { describe, expect, it } from 'vitest';
import { openDemo } from '../demo/index.ts';
import { layFilesOver } from './lay-files-over.ts';
import { folderOf, json, listOf, read, yaml } from './testing/samples.ts';

const claim = (phase) => ({ kind: 'PersistentVolumeClaim', metadata: { name: 'data' }, status: { phase } });
const STORED_CLASS = { kind: 'StorageClass', metadata: { name: 'fast', uid: 'u' } };
const NAMESPACE = { kind: 'Namespace', metadata: { name: 'shop' } };
const MANIFEST = {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'job' },
  spec: { containers: [{ name: 'a' }] },
};

describe('coverage', () => {
  it.each([
    [
      'nodes and pods are complete when they are there',
      [node('a'), pod('b'), pod('c', { namespace: 'shop' })],
      { Node: true, Pod: true, PersistentVolumeClaim: false },
    ],
    ['pods are unknown in a dump of nodes', [node('a')], { Pod: false }],
    [
      'DaemonSets of one namespace are not all there are',
      [pod('a'), workload('DaemonSet', 'b')],
      { DaemonSet: false },
    ],
    [
      'DaemonSets with kube-system are',
      [pod('a'), workload('DaemonSet', 'b', { namespace: 'kube-system' })],
      { DaemonSet: true },
    ],
    ['an empty typed list counts', [listOf([], 'PodList')], { Pod: true }],
    ['pods of one namespace are not all there are', [node('a'), pod('b')], { Pod: false }],
    [
      "a namespace or a class's manifest says nothing about claims",
      [NAMESPACE, { kind: 'StorageClass', metadata: { name: 'fast' } }],
      { Namespace: true, StorageClass: true, PersistentVolumeClaim: false, PersistentVolume: false },
    ],
    [
      'a dump by the suggested command has every kind, also those with no objects',
      [node('a'), pod('b'), NAMESPACE, { kind: 'PriorityLevelConfiguration', metadata: { name: 'exempt' } }],
      { Pod: true, PersistentVolumeClaim: true, NodePool: true },
    ],
    [
      'the word null is no continue token',
      [{ ...listOf([node('a')]), metadata: { continue: 'null' } }],
      { Node: true },
    ],
    [
      "a dump with a cluster's own class and no claims has none",
      [STORED_CLASS],
      { PersistentVolumeClaim: true },
    ],
    [
      'unless a placed pod mounts one',
      [
        STORED_CLASS,
        pod('db', { node: 'a', volumes: [{ name: 'v', persistentVolumeClaim: { claimName: 'data' } }] }),
      ],
      { PersistentVolumeClaim: false },
    ],
    [
      'a claim says nothing about volumes',
      [claim('Bound')],
      { PersistentVolumeClaim: true, PersistentVolume: false },
    ],
    [
      'one page of a list is not complete',
      [{ ...listOf([pod('a')], 'PodList'), metadata: { continue: 'x' } }],
      { Pod: false },
    ],
  ])('%s', async (_, objects, expected) => {
    const view = (await read(objects.map(json).join(''))).view();
    expect(Object.fromEntries(Object.keys(expected).map((kind) => [kind, view.isComplete(kind)]))).toEqual(
      expected,
    );
  });
});

it('takes the newest creation, transition or heartbeat as now', async () => {
  const old = node('a', {
    metadata: { creationTimestamp: '2020-01-01T00:00:00Z', deletionTimestamp: '2031-01-01T00:00:00Z' },
  });
  old.status.conditions = [
    { type: 'Ready', lastTransitionTime: '2020-02-01T00:00:00Z', lastHeartbeatTime: '2020-03-01T00:00:00Z' },
  ];
  expect((await read(json(old))).view().now).toBe(Date.parse('2020-03-01T00:00:00Z'));
});

it('admits a Pod manifest with a runtime class that comes after it, and keeps what was written', async () => {
  const sandboxed = { ...MANIFEST, spec: { ...MANIFEST.spec, runtimeClassName: 'sandbox' } };
  const runtime = {
    kind: 'RuntimeClass',
    metadata: { name: 'sandbox' },
    scheduling: { tolerations: [{ key: 'sandbox' }] },
  };
  const admitted = (await read(json([sandboxed, runtime]))).view().pod('default', 'job');
  expect(admitted.spec.tolerations.map(({ key }) => key)).toEqual([
    'node.kubernetes.io/not-ready',
    'node.kubernetes.io/unreachable',
    'sandbox',
  ]);
  expect(admitted.written.tolerations).toEqual([]);
});

it('gives a pod that was written with a status the host ports and requests that it implies', async () => {
  const containers = [{ name: 'a', ports: [{ containerPort: 8443 }], resources: { limits: { cpu: 2 } } }];
  const spec = { nodeName: 'a', hostNetwork: true, containers };
  const view = (await read(yaml({ ...MANIFEST, spec, status: { phase: 'Running' } }))).view();
  expect(view.pod('default', 'job').spec).toMatchObject({
    hostPorts: [{ port: 8443 }],
    requests: { cpu: 2000 },
    tolerations: [],
  });
});

describe('defects have their own lines', () => {
  const deployment = workload('Deployment', 'web', {
    tolerations: [{ key: 'a' }, { key: 'b', value: true }],
  });

  it.each([
    ['YAML', yaml(listOf([node('a'), deployment]))],
    ['JSON', json(listOf([node('a'), deployment]))],
  ])('in %s', async (_, text) => {
    const [{ origin }] = (await read(text)).view().controllers.values();
    const lines = text.split('\n');
    expect(origin.defects).toMatchObject([
      { rule: 'invalid-toleration', path: 'spec.template.spec.tolerations[1].value' },
    ]);
    expect(lines[origin.defects[0].line - 1]).toMatch(/value"?: true/);
    expect(origin.entryLines[1]).toBeLessThan(origin.defects[0].line);
    expect(origin.entryLines[0]).toBeGreaterThan(origin.line);
  });
});

it('gives the events of the objects that are asked for, from either Events API', async () => {
  const about = (name) => ({ kind: 'Pod', namespace: 'default', name });
  const source = await read(
    json([
      {
        apiVersion: 'v1',
        kind: 'Event',
        metadata: { name: '1' },
        involvedObject: about('a'),
        message: 'old',
      },
      {
        apiVersion: 'events.k8s.io/v1',
        kind: 'Event',
        metadata: { name: '2' },
        regarding: about('a'),
        note: 'new',
      },
      {
        apiVersion: 'v1',
        kind: 'Event',
        metadata: { name: '3' },
        involvedObject: about('b'),
        message: 'other',
      },
    ]),
  );
  expect((await source.events([about('a')])).map(({ message }) => message)).toEqual(['old', 'new']);
});

it("lays files over a live view, in the context's namespace, and marks only their objects", async () => {
  const namespace = 'shop';
  const view = viewOf(
    [
      node('a'),
      pod('job', { namespace, node: 'a' }),
      pod('other', { namespace }),
      { ...claim('Bound'), metadata: { name: 'data', namespace } },
    ],
    { now: NOW, source: 'live' },
  );
  const live = { view: () => view, status: () => ({ namespace, notices: [] }) };
  const deployment = workload('Deployment', 'web', { metadata: { namespace: undefined } });
  const source = await layFilesOver(live, [
    folderOf({ 'app.yaml': yaml([MANIFEST, deployment, claim(undefined)]) }),
  ]);
  const over = source.view();
  expect(over.podCount).toBe(2);
  expect(over.pod(namespace, 'job')).toMatchObject({ nodeName: undefined, origin: { line: 1 } });
  expect(over.pod(namespace, 'other').origin).toBeUndefined();
  expect(over.controller({ kind: 'Deployment', namespace, name: 'web' }).origin.file).toMatch(/app\.yaml$/);
  expect(over.get('PersistentVolumeClaim', 'data', namespace).status.phase).toBe('Bound');
  expect(source.view()).toBe(over);
});

it('a cluster cannot be edited while files hide some of what runs on it', async () => {
  const live = openDemo();
  const source = await layFilesOver(live, [folderOf({ 'app.yaml': yaml([MANIFEST]) })]);
  expect([live, source].map((each) => each.status().edit.allowed)).toEqual([true, false]);
  await source.close();
});
