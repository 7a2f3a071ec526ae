import { expect, test } from 'vitest';
import { FROM_TEMPLATE, GPU_CLASS, holder, resource, slice, wanting } from '../../../../testing/devices.ts';
import { node } from '../../../../testing/objects.ts';
import { loadCel } from '../../../devices/selectors.ts';
import { judged, scoresOf } from '../../testing/objects.ts';

const asking = (devices) => [GPU_CLASS, resource('ResourceClaimTemplate', 'gpus', { spec: { devices } })];

test.each([
  ['1.34.3', { a: 0, b: 0 }],
  ['1.35.0', { a: 174, b: 200 }],
])('on %s, the nodes that meet a later and an earlier alternative score %j', (kubernetesVersion, scores) => {
  const firstAvailable = [2, 1].map((count) => ({ name: `n${count}`, deviceClassName: 'gpu', count }));
  const objects = [
    ...asking({ requests: [{ name: 'gpu', firstAvailable }] }),
    node('a'),
    node('b'),
    slice('a', [{}]),
    slice('b', [{}, {}]),
  ];
  expect(scoresOf('DynamicResources', FROM_TEMPLATE, objects, { kubernetesVersion })).toEqual(scores);
});

test.each([
  [['b', 'f'], 'f'],
  [['b', 'c'], 'b'],
  [['a', 'c', 'f'], 'f'],
])('of the errors on %j, that on %s is predicted: most searches come to it first', (broken, told) => {
  const buses = [0, 1].map((int) => ({ attributes: { bus: { int } } }));
  const { message, rejections } = judged(FROM_TEMPLATE, [
    ...asking({
      requests: [{ name: 'gpu', exactly: { deviceClassName: 'gpu', allocationMode: 'All' } }],
      constraints: [{ matchAttribute: 'gpu.example.com/bus' }],
    }),
    ...['a', 'b', 'c', 'd', 'e', 'f'].map((name) => node(name)),
    ...broken.map((name) => slice(name, buses)),
  ]);
  expect(message).toContain(`gpu.example.com/${told}/gpu-1`);
  expect(rejections[0].otherMessages).toHaveLength(broken.length - 1);
});

const ALL = wanting({ allocationMode: 'All' }).devices;
const halfPublished = slice('a', [{}], { pool: { name: 'a', generation: 1, resourceSliceCount: 2 } });
const oneHeld = [slice('a', [{}, {}]), ...holder('train', 'a', [0])];
const fallingBack = (first, second) => ({
  requests: [
    {
      name: 'gpu',
      firstAvailable: [first, second].map((each, at) => ({
        name: `s${at}`,
        deviceClassName: 'gpu',
        ...each,
      })),
    },
  ],
});

test.each([
  ['all devices, of which one is held', ALL, oneHeld, '1.31.4', '1.32.0'],
  ['all devices, of which there is none', ALL, [slice('a', [])], '1.32.3', '1.33.0'],
  [
    'one device, after all of them could not be had',
    fallingBack({ allocationMode: 'All' }, {}),
    [slice('a', [{}, 'broken:NoSchedule'])],
    '1.34.0',
    '1.33.4',
  ],
  ['a device of a pool that lacks a slice', wanting().devices, [halfPublished], '1.34.3', '1.35.0'],
  [
    'all devices, after three could not be had',
    fallingBack({ count: 3 }, { allocationMode: 'All' }),
    [slice('a', [{}, {}])],
    '1.36.0',
    '1.35.0',
  ],
])('a pod that asks for %s fits on one release, and not on the next', (_, devices, others, fits, refuses) => {
  const nodesOn = (kubernetesVersion) =>
    judged(FROM_TEMPLATE, [...asking(devices), node('a'), ...others], { kubernetesVersion }).feasibleNodes
      .length;
  expect([nodesOn(fits), nodesOn(refuses)]).toEqual([1, 0]);
});

test('on 1.31, "all" takes in the devices of another class', async () => {
  await loadCel();
  const picky = resource('DeviceClass', 'gpu', {
    selectors: [{ cel: { expression: 'device.driver == "other"' } }],
  });
  const devices = { ...ALL, constraints: [{ matchAttribute: 'gpu.example.com/bus' }] };
  const objects = [...asking(devices), picky, node('a'), slice('a', [{}])];
  const messageOn = (kubernetesVersion) => judged(FROM_TEMPLATE, objects, { kubernetesVersion }).message;
  expect([messageOn('1.31.4'), messageOn('1.32.3')]).toEqual([expect.stringContaining('a/gpu-0'), null]);
});

test('on 1.31, "all" of a pool with an outdated slice is unknown', () => {
  const older = { ...slice('a', [{}], { pool: { name: 'a', generation: 0 } }), metadata: { name: 'older' } };
  const objects = [...asking(ALL), node('a'), slice('a', [{}]), older];
  const gapsOn = (kubernetesVersion) => judged(FROM_TEMPLATE, objects, { kubernetesVersion }).notChecked;
  expect([gapsOn('1.31.4'), gapsOn('1.32.3')]).toMatchObject([[{ type: 'devices' }], []]);
});
