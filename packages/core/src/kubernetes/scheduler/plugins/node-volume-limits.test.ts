import { expect, test } from 'vitest';
import { node, pod } from '../../../testing/objects.ts';
import { blockersOf, claim, mounting, storageClass, volume } from '../testing/objects.ts';

const limited = (name, count) => [
  node(name),
  { kind: 'CSINode', metadata: { name }, spec: { drivers: [{ name: 'csi', allocatable: { count } }] } },
];
const bound = (name) => [claim(name, { volumeName: name }), volume(name)];
const user = pod('x', { node: 'a', ...mounting('held') });

test.each([
  [
    'a new volume may not pass the limit',
    mounting('data'),
    [...limited('a', 1), ...limited('b', 1), user, ...bound('held'), ...bound('data')],
    { a: ['volume-limit'], b: [] },
  ],
  [
    'a volume that is there already is not new',
    mounting('held'),
    [...limited('a', 1), user, ...bound('held')],
    { a: [] },
  ],
  [
    'a claim with no volume counts against its provisioner',
    mounting('data'),
    [...limited('a', 0), claim('data'), storageClass('csi')],
    { a: ['volume-limit'] },
  ],
])('%s', (_, spec, objects, expected) => {
  expect(blockersOf(spec, objects)).toEqual(expected);
});
