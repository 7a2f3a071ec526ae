import { expect, test } from 'vitest';
import { node, pod } from '../../../testing/index.ts';
import { linter, tolerate } from '../testing/lint.ts';

const lint = linter('no-accelerator-request');
const gpuNode = (taints = [], resource = 'nvidia.com/gpu') =>
  node('gpu', { taints, allocatable: { cpu: '8', [resource]: '1' } });
const guest = (options = {}) =>
  pod('web-0', { owner: 'StatefulSet/web', node: 'gpu', requests: { cpu: '2', memory: '1Gi' }, ...options });

test.each([
  ['an open node', [], [], 'Taint those nodes'],
  ['a toleration', ['gpu:NoSchedule'], [tolerate('gpu')], 'narrow the toleration'],
  ['a taint that came later', ['gpu:NoSchedule'], [], 'a restart moves them'],
])('says how much is held, with the fix for %s', (_, taints, tolerations, fix) => {
  expect(lint([node('plain'), gpuNode(taints), guest({ tolerations })])).toMatchObject([
    {
      message: expect.stringContaining('default/web holds 2 cpu and 1Gi memory on nodes with nvidia.com/gpu'),
      fix: expect.stringContaining(fix),
    },
  ]);
});

test.each([
  ['requests a GPU', [node('plain'), gpuNode(), guest({ requests: { cpu: '1', 'nvidia.com/gpu': '1' } })]],
  ["is a DaemonSet's", [node('plain'), gpuNode(), guest({ owner: 'DaemonSet/agent' })]],
  ['requests nothing', [node('plain'), gpuNode(), guest({ requests: {} })]],
  ['has no other kind of node to go to', [gpuNode(), guest()]],
  [
    'is on a node whose device is no accelerator',
    [node('plain'), gpuNode([], 'vpc.amazonaws.com/pod-eni'), guest()],
  ],
])('is quiet about a pod that %s', (_, objects) => {
  expect(lint(objects)).toEqual([]);
});
