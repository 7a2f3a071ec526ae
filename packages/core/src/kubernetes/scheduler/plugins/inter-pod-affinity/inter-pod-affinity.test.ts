import { expect, test } from 'vitest';
import { node, pod } from '../../../../testing/objects.ts';
import { blockersOf, scoresOf, web, webTerm, zoned } from '../../testing/objects.ts';

const required = (...terms) => ({ requiredDuringSchedulingIgnoredDuringExecution: terms });
const preferred = (weight) => ({
  preferredDuringSchedulingIgnoredDuringExecution: [{ weight, podAffinityTerm: webTerm }],
});
const nodes = [zoned('a', '1'), zoned('b', '2'), zoned('c', '3')];

test.each([
  [
    'the first pod that wants its own kind may go to any labelled node',
    { affinity: { podAffinity: required(webTerm) } },
    [zoned('a', '1'), node('b')],
    { a: [], b: ['pod-affinity'] },
  ],
  [
    "a placed pod's anti-affinity keeps out a pod with no rules",
    {},
    [
      zoned('a', '1'),
      zoned('b', '1'),
      zoned('c', '2'),
      pod('x', { node: 'a', affinity: { podAntiAffinity: required(webTerm) } }),
    ],
    { a: ['existing-anti-affinity'], b: ['existing-anti-affinity'], c: [] },
  ],
  [
    'a later one has to join it',
    { affinity: { podAffinity: required(webTerm) } },
    [...nodes, web('w', 'b')],
    { a: ['pod-affinity'], b: [], c: ['pod-affinity'] },
  ],
  [
    'anti-affinity sees only its own namespace',
    { affinity: { podAntiAffinity: required(webTerm) } },
    [...nodes, web('w', 'a'), web('x', 'b', { namespace: 'other' })],
    { a: ['anti-affinity'], b: [], c: [] },
  ],
])('%s', (_, spec, objects, expected) => {
  expect(blockersOf(spec, objects)).toEqual(expected);
});

test.each([
  [
    'each matching pod in a domain counts',
    { affinity: { podAntiAffinity: preferred(10) } },
    [...nodes, web('w', 'a'), web('x', 'a'), web('y', 'b')],
    { a: 0, b: 100, c: 200 },
  ],
  [
    "placed pods' preferences count, and their required affinity as 1",
    {},
    [
      ...nodes,
      pod('x', { node: 'a', affinity: { podAffinity: preferred(4) } }),
      pod('y', { node: 'b', affinity: { podAffinity: required(webTerm) } }),
    ],
    { a: 200, b: 50, c: 0 },
  ],
])('%s', (_, spec, objects, expected) => {
  expect(scoresOf('InterPodAffinity', spec, objects)).toEqual(expected);
});
