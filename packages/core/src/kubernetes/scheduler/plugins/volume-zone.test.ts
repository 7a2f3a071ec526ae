import { expect, test } from 'vitest';
import { node } from '../../../testing/objects.ts';
import { blockersOf, claim, mounting, volume, ZONE, zoned } from '../testing/objects.ts';

const inZones = (zones) => [claim('data', { volumeName: 'v' }), volume('v', { labels: { [ZONE]: zones } })];

test.each([
  [
    'a volume keeps its pod in its zones',
    mounting('data'),
    [zoned('a', '2'), zoned('b', '3'), ...inZones('1__2')],
    { a: [], b: ['volume-zone'] },
  ],
  ['a node with no zone passes', mounting('data'), [node('a'), ...inZones('1')], { a: [] }],
])('%s', (_, spec, objects, expected) => {
  expect(blockersOf(spec, objects)).toEqual(expected);
});
