import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test, vi } from 'vitest';
import { Cluster } from '../cluster.ts';
import { project } from './project.ts';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const podOf = (name, release) => ({
  kind: 'Pod',
  metadata: {
    name,
    labels: { release },
    annotations: { 'kubectl.kubernetes.io/last-applied-configuration': 'SECRET' },
    ownerReferences: [{ kind: 'ReplicaSet', name: release }],
  },
  spec: {
    nodeName: name,
    tolerations: [{ key: release }],
    containers: [{ name: 'app', args: ['SECRET'], env: [{ name: 'KEY', value: 'SECRET' }] }],
    volumes: [{ name: 'keys', secret: { secretName: 'SECRET' } }],
  },
});

const sharedParts = ({ labels, owner, spec }) => [labels, owner, spec, spec.tolerations];

test('environment, arguments and unrelated annotations are dropped', () => {
  const text = JSON.stringify(project(podOf('a', 'v1')));
  expect(text).toContain('"release":"v1"');
  expect(text).not.toContain('SECRET');
});

test('replicas share their labels, owner, spec and tolerations', () => {
  const [a, b] = ['a', 'b'].map((name) => sharedParts(project(podOf(name, 'v1')).record));
  for (const [index, part] of a.entries()) expect(b[index]).toBe(part);
});

test('nothing of a replaced release is held', async () => {
  const cluster = new Cluster({ now: () => 0 });
  cluster.apply(project(podOf('a', 'old')));
  const former = sharedParts([...cluster.view().pods()][0]).map((part) => new WeakRef(part));
  cluster.apply(project(podOf('a', 'new')));
  await vi.waitFor(() => {
    collectGarbage();
    expect(former.filter((part) => part.deref() !== undefined).length).toBe(0);
  }, 30_000);
  expect(cluster.view().podCount).toBe(1);
});
