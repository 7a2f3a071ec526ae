import { expect, test } from 'vitest';
import { node, pod } from '../../../testing/objects.ts';
import { scoresOf } from '../testing/objects.ts';

test.each([
  [
    'equal shares of cpu and memory score best',
    { requests: { cpu: '2' } },
    [node('a'), node('b'), pod('x', { node: 'b', requests: { memory: '4Gi' } })],
    { a: 75, b: 100 },
  ],
  ['a pod that asks for nothing gets no score', {}, [node('a')], { a: 0 }],
])('%s', (_, spec, objects, expected) => {
  expect(scoresOf('NodeResourcesBalancedAllocation', spec, objects)).toEqual(expected);
});
