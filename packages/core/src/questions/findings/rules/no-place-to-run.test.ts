import { expect, it } from 'vitest';
import { node, pod, workload } from '../../../testing/index.ts';
import { aged, linter, nodePool, tolerate } from '../testing/lint.ts';

const find = linter('no-place-to-run');
const GPU = node('gpu-1', { taints: ['gpu:NoSchedule'], labels: { pool: 'gpu' } });
const FULL = [node('a'), pod('big', { node: 'a', requests: { cpu: '4' } })];
const web = (options?) => workload('Deployment', 'web', options);
const waiting = (minutes, options?) =>
  pod('job-0', { owner: 'StatefulSet/job', requests: { cpu: '1' }, metadata: aged(minutes), ...options });

it.each([
  [
    'an untolerated taint',
    [node('a'), GPU, web({ nodeSelector: { pool: 'gpu' } })],
    'the taint gpu:NoSchedule is not tolerated',
  ],
  [
    'a selector that matches nothing',
    [node('a'), web({ nodeSelector: { pool: 'arm' } })],
    'node selector pool=arm',
  ],
  [
    'a request that no node is large enough for',
    [node('a'), web({ requests: { cpu: '64' } })],
    'only 4 is allocatable',
  ],
  ['a long wait on full nodes', [...FULL, waiting(60)], 'has no free cpu'],
])('finds %s', (_, objects, words) => {
  expect(find(objects).map(({ message }) => message)).toEqual([expect.stringContaining(words)]);
});

it('asks a GPU workload for the toleration that it lacks, and not for less', () => {
  const card = { 'nvidia.com/gpu': '1' };
  const equipped = node('gpu-1', { taints: ['gpu:NoSchedule'], allocatable: card });
  expect(find([node('a'), equipped, web({ requests: card })])).toMatchObject([
    { message: expect.stringContaining('taint gpu:NoSchedule'), fix: expect.stringMatching(/^Tolerate/) },
  ]);
});

it('asks for the deletion of a pod whose template has been mended', () => {
  const mended = workload('StatefulSet', 'job', { tolerations: [tolerate('gpu')] });
  expect(find([GPU, mended, waiting(60)])[0].fix).toMatch(/^Delete the pod job-0/);
});

it('judges a new manifest against the cluster as it is', () => {
  expect(find(FULL, { written: [web({ requests: { cpu: '1' } })] })).toMatchObject([{ names: ['web'] }]);
});

it.each([
  ['a pool would make a node', [GPU, nodePool('general', {}), web()]],
  ['its node is still booting', [node('a', { taints: ['node.kubernetes.io/not-ready:NoSchedule'] }), web()]],
  ['it has only just found the nodes full', [...FULL, waiting(1)]],
  ['it is scaled to zero', [GPU, web({ replicas: 0 })]],
  [
    'a webhook gives its pods the toleration',
    [GPU, workload('StatefulSet', 'job'), waiting(60, { node: 'gpu-1', tolerations: [tolerate('gpu')] })],
  ],
  ['there are no nodes to judge by', [web()]],
])('is quiet when %s', (_, objects) => {
  expect(find(objects)).toEqual([]);
});
