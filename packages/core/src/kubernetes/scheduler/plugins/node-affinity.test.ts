import { expect, test } from 'vitest';
import { node } from '../../../testing/objects.ts';
import { blockersOf, scoresOf, ZONE, zoned } from '../testing/objects.ts';

const nodes = [zoned('a', '1'), zoned('b', '2'), node('c')];
const inZone = (...values) => ({ matchExpressions: [{ key: ZONE, operator: 'In', values }] });
const requiring = (...nodeSelectorTerms) => ({
  affinity: { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } },
});
const preferring = (...terms) => ({
  affinity: {
    nodeAffinity: {
      preferredDuringSchedulingIgnoredDuringExecution: terms.map(([weight, preference]) => ({
        weight,
        preference,
      })),
    },
  },
});

test.each([
  [
    'a node selector needs the label',
    { nodeSelector: { [ZONE]: '1' } },
    nodes,
    { a: [], b: ['node-selector'], c: ['node-selector'] },
  ],
  [
    'any one term is enough',
    requiring(inZone('1'), inZone('2')),
    nodes,
    { a: [], b: [], c: ['node-affinity'] },
  ],
  ['an empty term matches no node', requiring({}), [node('a')], { a: ['node-affinity'] }],
])('%s', (_, spec, objects, expected) => {
  expect(blockersOf(spec, objects)).toEqual(expected);
});

test.each([
  [
    'weights add up, as shares of the highest sum',
    preferring([10, inZone('1', '2')], [20, inZone('2')]),
    nodes,
    { a: 66, b: 200, c: 0 },
  ],
  ['an empty preference matches no node', preferring([10, {}]), nodes, { a: 0, b: 0, c: 0 }],
])('%s', (_, spec, objects, expected) => {
  expect(scoresOf('NodeAffinity', spec, objects)).toEqual(expected);
});
