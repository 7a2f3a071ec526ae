import { readFileSync } from 'node:fs';
import { answer } from '@taintmap/core';
import { findingsOf } from '@taintmap/core/findings';
import { autoscalerStatus, node, NOW, pod, workload } from '@taintmap/core/testing';
import { describe, expect, it } from 'vitest';
import { demoObjects } from '../../demo/index.ts';
import { json, read, recordsOf } from '../testing/samples.ts';
import { writeSnapshot } from './write-snapshot.ts';

const SAMPLE = readFileSync(new URL('testing/version-1.json', import.meta.url), 'utf8');

const snapshotOf = async (source) => [...(await writeSnapshot(source))].join('');
const messagesOf = (source) => answer(findingsOf(source.view())).map(({ message }) => message);

describe('format version 1', () => {
  it('is read with its time, coverage, pool labels, ages and defects', async () => {
    const source = await read(SAMPLE);
    const view = source.view();
    expect(view.now).toBe(NOW);
    expect(view.settings.poolLabels).toEqual(['team']);
    expect([view.isComplete('Pod', 'shop'), view.isComplete('Pod')]).toEqual([true, false]);
    expect(view.coverage('DaemonSet').reason).toBe('list daemonsets is forbidden');
    expect(messagesOf(source)).toEqual([
      expect.stringContaining('the value is a boolean'),
      expect.stringContaining('karpenter.sh/disrupted:NoSchedule for 2h'),
    ]);
  });

  it('is what is written', async () => {
    const { taintmap, items } = JSON.parse(SAMPLE);
    const written = JSON.parse(await snapshotOf(await read(SAMPLE)));
    expect(written).toMatchObject({ kind: 'List', taintmap: { ...taintmap, source: 'files' }, items });
  });

  it('gives way to a later one with the advice to upgrade', async () => {
    const later = JSON.parse(SAMPLE);
    later.taintmap.version = 2;
    await expect(read(json(later))).rejects.toMatchObject({ next: expect.stringContaining('Upgrade') });
  });
});

it('reads back as the same records and findings, and is then written byte for byte', async () => {
  const mistaken = workload('Deployment', 'mistaken', { tolerations: [{ key: 'spot', value: true }] });
  const original = await read(json([...demoObjects(NOW), mistaken]));
  const text = await snapshotOf(original);
  const copy = await read(text);
  expect(recordsOf(copy)).toEqual(recordsOf(original));
  expect(messagesOf(copy)).toEqual(messagesOf(original));
  expect(await snapshotOf(copy)).toBe(text);
});

it('keeps the version that was followed, unless it was only assumed', async () => {
  const old = { ...node('a'), status: { nodeInfo: { kubeletVersion: 'v1.31.4-eks-1' } } };
  const versionIn = async (source) => (await read(await snapshotOf(source))).view().settings.version;
  expect(await versionIn(await read(json([old])))).toEqual({ number: '1.31.4', from: 'snapshot' });
  expect(await versionIn(await read(SAMPLE))).toEqual({ number: '1.34.3', from: 'default' });
});

it("keeps failed pods and the autoscaler's groups", async () => {
  const status = { phase: 'Failed', reason: 'OutOfcpu', message: 'no room' };
  const failed = [1, 2, 3].map((index) =>
    pod(`web-${index}`, { owner: 'ReplicaSet/web', node: 'a', status }),
  );
  const stored = workload('ReplicaSet', 'web', { metadata: { uid: 'web' } });
  const original = await read(json([node('a'), stored, ...failed, autoscalerStatus(['web', 1, 3])]));
  const copy = await read(await snapshotOf(original));
  expect(messagesOf(copy)).toEqual([expect.stringContaining('OutOfcpu: no room')]);
  expect(recordsOf(copy)).toEqual(recordsOf(original));
  expect(copy.view().all('ConfigMap').size).toBe(1);
});

it('holds no environment, arguments, secrets or unrelated annotations', async () => {
  const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': 'hunter2', note: 'hunter2' };
  const containers = [
    {
      name: 'main',
      image: 'hunter2',
      command: ['hunter2'],
      args: ['hunter2'],
      env: [{ name: 'A', value: 'hunter2' }],
    },
  ];
  const spec = {
    containers,
    initContainers: containers,
    volumes: [{ name: 'v', secret: { secretName: 'hunter2' } }],
    metadata: { annotations },
  };
  const others = ['Secret', 'ConfigMap'].map((kind) => ({
    apiVersion: 'v1',
    kind,
    metadata: { name: 'a' },
    data: { a: 'hunter2' },
  }));
  const text = await snapshotOf(
    await read(
      json([
        node('a', { metadata: { annotations } }),
        pod('b', spec),
        workload('Deployment', 'c', spec),
        ...others,
      ]),
    ),
  );
  expect(JSON.parse(text).items).toHaveLength(3);
  expect(text).not.toContain('hunter2');
});
