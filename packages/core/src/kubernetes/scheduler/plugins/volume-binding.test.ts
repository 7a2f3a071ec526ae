import { expect, test } from 'vitest';
import { seededRandom } from '../../../base/random.ts';
import { pod, viewOf } from '../../../testing/objects.ts';
import { Scheduler } from '../scheduler.ts';
import { blockersOf, claim, mounting, storageClass, volume, ZONE, zoned } from '../testing/objects.ts';

const nodes = [zoned('a', '1'), zoned('b', '2')];
const local = storageClass('kubernetes.io/no-provisioner');
const tracked = (capacity) => [
  storageClass('csi'),
  { kind: 'CSIDriver', metadata: { name: 'csi' }, spec: { storageCapacity: true } },
  {
    kind: 'CSIStorageCapacity',
    metadata: { name: 'c' },
    storageClassName: 'fast',
    nodeTopology: { matchLabels: { [ZONE]: '1' } },
    capacity,
  },
];

test.each([
  [
    'a bound volume keeps its pod where it is',
    mounting('data'),
    [...nodes, claim('data', { volumeName: 'v' }), volume('v', { zone: '1' })],
    { a: [], b: ['volume-affinity'] },
  ],
  [
    'with no provisioner, a claim needs a free volume',
    mounting('data'),
    [...nodes, local, claim('data'), volume('v', { zone: '2' })],
    { a: ['no-volume'], b: [] },
  ],
  [
    'a driver that reports its room needs enough',
    mounting('data'),
    [...nodes, claim('data'), ...tracked('1Gi')],
    { a: [], b: ['no-storage-capacity'] },
  ],
])('%s', (_, spec, objects, expected) => {
  expect(blockersOf(spec, objects)).toEqual(expected);
});

test.each([
  ['one free volume goes to one claim', ['x', 'y'], [local, volume('v', { zone: '2' })], ['b', undefined]],
  [
    'two free volumes go to two',
    ['x', 'y'],
    [local, volume('v', { zone: '2' }), volume('w', { zone: '2' })],
    ['b', 'b'],
  ],
  [
    'pods that share a claim share its volume',
    ['x', 'x'],
    [local, volume('v', { zone: '2' }), volume('w', { zone: '1' })],
    'together',
  ],
  ['or the node that its volume is made for', ['x', 'x'], [storageClass('csi')], 'together'],
  ['new volumes use up the room that a driver reports', ['x', 'y'], tracked('1.5Gi'), ['a', undefined]],
])('reserving: %s', (_, claims, objects, expected) => {
  const draft = viewOf([...nodes, claim('x'), claim('y'), ...objects]).draft();
  const scheduler = new Scheduler(draft, seededRandom(1), {
    candidates: (all) => all,
    disruptionsAllowed: () => 0,
  });
  const { pendingPods } = viewOf(claims.map((name, index) => pod(`p${index}`, mounting(name))));
  const placed = pendingPods.map((each) => scheduler.schedule(each).node);
  expect(placed).toEqual(expected === 'together' ? [expect.any(String), placed[0]] : expected);
});
