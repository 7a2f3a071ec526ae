import { expect, test } from 'vitest';
import { node } from '../../../testing/objects.ts';
import { blockersOf, scoresOf } from '../testing/objects.ts';

const soft = (name, ...keys) => node(name, { taints: keys.map((key) => `${key}:PreferNoSchedule`) });
const tolerating = (key, effect) => ({ tolerations: [{ key, operator: 'Exists', effect }] });

test.each([
  [
    'each untolerated NoSchedule or NoExecute taint blocks',
    tolerating('x'),
    [node('a', { taints: ['x:NoSchedule', 'y:NoSchedule', 'z:NoExecute'] })],
    { a: ['taint', 'taint'] },
  ],
  ['PreferNoSchedule never blocks', {}, [soft('a', 'x')], { a: [] }],
])('%s', (_, spec, objects, expected) => {
  expect(blockersOf(spec, objects)).toEqual(expected);
});

test.each([
  [
    'the node with the most PreferNoSchedule taints scores nothing',
    {},
    [soft('a'), soft('b', 'x'), soft('c', 'x', 'y', 'z')],
    { a: 300, b: 201, c: 0 },
  ],
  ['a tolerated one does not count', tolerating('x'), [soft('a'), soft('b', 'x')], { a: 300, b: 300 }],
  [
    'a toleration for another effect does not help',
    tolerating('x', 'NoSchedule'),
    [soft('a'), soft('b', 'x')],
    { a: 300, b: 0 },
  ],
])('%s', (_, spec, objects, expected) => {
  expect(scoresOf('TaintToleration', spec, objects)).toEqual(expected);
});
