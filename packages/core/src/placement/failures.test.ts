import { expect, it } from 'vitest';
import { project } from '../cluster/projection/project.ts';
import { waitingSubjects } from '../questions/explain/choose-subjects.ts';
import { explained } from '../questions/explain/testing/explained.ts';
import { aged, linter } from '../questions/findings/testing/lint.ts';
import { clusterOf, node, pod, viewOf, workload } from '../testing/index.ts';

const owner = 'ReplicaSet/web';
const set = (options = {}) => workload('ReplicaSet', 'web', { metadata: { uid: 'web' }, ...options });
const running = pod('web-ok', { owner, node: 'a', metadata: aged(1) });

function failed(count, reason, message = 'no', minutes = 5, its = owner) {
  return Array.from({ length: count }, (_, index) =>
    pod(`web-${index}`, {
      owner: its,
      node: 'a',
      metadata: aged(minutes + index),
      status: { phase: 'Failed', reason, message },
    }),
  );
}

it.each([
  ['Remove nodeName', { nodeName: 'a' }, 'OutOfcpu', 'no'],
  ['disagree about that node', {}, 'OutOfcpu', 'no'],
  [
    'ephemeral-storage limit',
    {},
    'Evicted',
    'Pod ephemeral local storage usage exceeds the total limit of containers 1Gi.',
  ],
  ['take out that toleration', {}, 'Evicted', 'Pod was rejected: The node had condition: [DiskPressure].'],
  ['Request what the pod really uses', {}, 'Evicted', 'The node was low on resource: memory.'],
  ['kubernetes.io/os', {}, 'PodOSNotSupported', 'no'],
])('advises "%s"', (advice, template, reason, message) => {
  const objects = [node('a'), set(template), ...failed(3, reason, message)];
  for (const name of ['rs/web', 'web-1']) {
    expect(explained(objects, name)).toMatchObject({
      state: 'failing',
      check: 'fail',
      summary: expect.stringContaining('each new pod'),
      advice: [expect.stringContaining(advice)],
    });
  }
});

it.each([
  [1, 'pods keep failing beside one that runs', [set(), running, ...failed(3, 'Evicted')]],
  [
    1,
    'each pod lasts two hours',
    [set(), running, ...[0, 1, 2].map((index) => failed(3, 'Evicted', 'no', 120 * (index + 1))[index])],
  ],
  [1, 'its latest pod failed, long ago', [set(), ...failed(1, 'OutOfcpu', 'no', 600)]],
  [1, 'its owner was not read', failed(3, 'OutOfcpu')],
  [
    1,
    'a DaemonSet lacks that node',
    [
      workload('DaemonSet', 'web', { metadata: { uid: 'd' } }),
      ...failed(1, 'Evicted', 'no', 5, 'DaemonSet/web'),
    ],
  ],
  [0, 'it has recovered', [set(), running, ...failed(9, 'Evicted', 'no', 600)]],
  [
    0,
    'a newer pod runs, and another is about to be made',
    [set({ replicas: 2 }), running, ...failed(1, 'Evicted', 'no', 600)],
  ],
  [0, 'it is scaled to zero', [set({ replicas: 0 }), ...failed(3, 'Evicted')]],
  [0, 'only containers failed', [set(), running, ...failed(3, undefined)]],
  [0, 'the node was shut down', [set(), running, ...failed(3, 'Terminated')]],
])('finds %d where %s', (count, _, objects) => {
  expect(linter('failing-pods')([node('a'), ...objects])).toHaveLength(count);
  expect(waitingSubjects(viewOf([node('a'), ...objects]))).toHaveLength(count);
});

it('keeps only the newest, outside the room of their node, until they are deleted', () => {
  const pods = failed(50, 'OutOfcpu');
  const cluster = clusterOf([node('a'), pod('web-0', { owner, node: 'a' }), ...pods.toReversed()]);
  const names = () => [...cluster.view().failedPods.values()].flat().map(({ name }) => name);
  expect(names()).toEqual(pods.slice(0, 20).map(({ metadata }) => metadata.name));
  expect(cluster.view().podsOn('a')).toEqual([]);
  const { revision } = cluster;
  for (const each of pods) cluster.apply(project(each));
  expect(cluster.revision).toBe(revision);
  for (const record of cluster.records('Pod')) cluster.remove(record);
  expect(names()).toEqual([]);
});
