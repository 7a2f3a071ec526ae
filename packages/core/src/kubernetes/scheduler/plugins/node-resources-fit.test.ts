import { expect, test } from 'vitest';
import { node, pod } from '../../../testing/objects.ts';
import { blockersOf, scoresOf } from '../testing/objects.ts';

const asking = (name, cpu, more) => ({ name, resources: { requests: { cpu } }, ...more });

test.each([
  [
    'a zero request passes on an overcommitted node',
    { requests: { cpu: '0' } },
    [node('a'), pod('big', { node: 'a', requests: { cpu: '9' } })],
    { a: [] },
  ],
  [
    'an init container runs beside the sidecars before it',
    { initContainers: [asking('side', '2', { restartPolicy: 'Always' }), asking('init', '3')] },
    [node('a'), node('b', { allocatable: { cpu: '5' } })],
    { a: ['resource'], b: [] },
  ],
  [
    'a pod that is shrinking holds its old request, and an infeasible resize holds nothing more',
    { requests: { cpu: '2' } },
    [
      node('a'),
      node('b'),
      pod('shrinking', {
        node: 'a',
        requests: { cpu: '1' },
        status: { containerStatuses: [asking('main', '3')] },
      }),
      pod('refused', {
        node: 'b',
        requests: { cpu: '9' },
        status: {
          containerStatuses: [asking('main', '1')],
          conditions: [{ type: 'PodResizePending', status: 'True', reason: 'Infeasible' }],
        },
      }),
    ],
    { a: ['resource'], b: [] },
  ],
  [
    'a node takes only so many pods',
    {},
    [node('a', { allocatable: { pods: '1' } }), pod('x', { node: 'a' })],
    { a: ['resource'] },
  ],
])('%s', (_, spec, objects, expected) => {
  expect(blockersOf(spec, objects)).toEqual(expected);
});

test.each([
  [
    'the score is the mean share left',
    { requests: { cpu: '1', memory: '4Gi' } },
    [node('a'), node('b'), pod('x', { node: 'b', requests: { cpu: '2', memory: '2Gi' } })],
    { a: 62, b: 25 },
  ],
  [
    'a container that asks for nothing counts as 100m and 200Mi',
    {},
    [node('a'), node('b'), pod('x', { node: 'b' })],
    { a: 97, b: 95 },
  ],
  [
    'pod-level requests count only once the pod is placed',
    { resources: { requests: { cpu: '2', memory: '4Gi' } } },
    [node('a'), node('b'), pod('x', { node: 'b', resources: { requests: { cpu: '2', memory: '4Gi' } } })],
    { a: 97, b: 47 },
  ],
  ['one that asks for zero counts as zero', { requests: { cpu: '0', memory: '0' } }, [node('a')], { a: 100 }],
  [
    'a resize that holds cpu replaces the default',
    { requests: { cpu: '0', memory: '0' } },
    [
      node('a'),
      pod('x', {
        node: 'a',
        requests: { memory: '0' },
        status: { containerStatuses: [asking('main', '2')] },
      }),
    ],
    { a: 75 },
  ],
])('%s', (_, spec, objects, expected) => {
  expect(scoresOf('NodeResourcesFit', spec, objects)).toEqual(expected);
});
