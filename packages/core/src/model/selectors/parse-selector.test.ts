import { expect, test } from 'vitest';
import { dictionary } from '../shapes/shape.ts';
import { matchesSelector } from './label-selector.ts';
import { parseSelector } from './parse-selector.ts';

const labels = dictionary({ pool: 'gpu', zone: 'a', size: '8', spot: '' });

test.each([
  ['', true],
  ['pool=gpu,zone in (a, b)', true],
  ['pool==gpu, zone notin (a)', false],
  ['rack!=r1,!rack,spot', true],
  ['spot=', true],
  ['size>7', true],
  ['constructor', false],
])('%j selects the node: %s', (text, expected) => {
  expect(matchesSelector(parseSelector(text), labels)).toBe(expected);
});

test.each(['pool=a b', 'a,,b', 'zone in a', 'size>big'])('%j is refused', (text) => {
  expect(() => parseSelector(text)).toThrow(/is not a label requirement/);
});
