import { expect, test } from 'vitest';
import { node, pod } from '../../../testing/objects.ts';
import { blockersOf, claim, mounting, volume } from '../testing/objects.ts';

const nodes = [node('a'), node('b')];
const used = (mode) => [
  pod('x', { node: 'a', ...mounting('data') }),
  claim('data', { volumeName: 'v', accessModes: [mode] }),
  volume('v'),
];
const disk = (readOnly) => ({ volumes: [{ name: 'd', gcePersistentDisk: { pdName: 'd', readOnly } }] });

test.each([
  [
    'a ReadWriteOncePod claim in use fails every node',
    mounting('data'),
    [...nodes, ...used('ReadWriteOncePod')],
    { a: ['claim-in-use'], b: ['claim-in-use'] },
  ],
  [
    'one that only a nominated pod mounts is free',
    mounting('data'),
    [
      ...nodes,
      pod('x', { ...mounting('data'), status: { nominatedNodeName: 'a' } }),
      ...used('ReadWriteOncePod').slice(1),
    ],
    { a: [], b: [] },
  ],
  ['ReadWriteOnce is not checked', mounting('data'), [...nodes, ...used('ReadWriteOnce')], { a: [], b: [] }],
  [
    'an inline disk is shared only between readers',
    disk(true),
    [...nodes, pod('x', { node: 'a', ...disk(false) }), pod('y', { node: 'b', ...disk(true) })],
    { a: ['disk-in-use'], b: [] },
  ],
])('%s', (_, spec, objects, expected) => {
  expect(blockersOf(spec, objects)).toEqual(expected);
});
