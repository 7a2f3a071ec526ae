import { expect, test } from 'vitest';
import { node } from '../../../testing/objects.ts';
import { blockersOf } from '../testing/objects.ts';

const cordoned = [node('a', { unschedulable: true }), node('b')];

test.each([
  ['a cordon keeps a pod out before its taint is added', {}, cordoned, { a: ['cordoned'], b: [] }],
  [
    "tolerating the cordon's taint lets it in",
    { tolerations: [{ key: 'node.kubernetes.io/unschedulable', operator: 'Exists' }] },
    cordoned,
    { a: [], b: [] },
  ],
])('%s', (_, spec, objects, expected) => {
  expect(blockersOf(spec, objects)).toEqual(expected);
});
