import { beforeAll, expect, it } from 'vitest';
import { loadCel, select } from './selectors.ts';

beforeAll(loadCel);

const input = {
  driver: 'gpu.example.com',
  fields: {
    attributes: {
      model: { string: `${'a'.repeat(60)}!` },
      ecc: { bool: false },
      'example.com/bus': { int: 2 },
      firmware: { version: '2.0.0-rc.10' },
    },
    capacity: { memory: { value: '80Gi' } },
  },
};
const OWN = 'device.attributes["gpu.example.com"]';
const result = (expression) => select([{ cel: { expression } }], input);

it.each([
  [`device.attributes["example.com"].bus == 2 && !${OWN}.ecc`, true],
  [`has(${OWN}.absent) || "other.io" in device.attributes`, false],
  ['size(device.attributes["other.io"]) == 0', true],
  [`cel.bind(own, ${OWN}, own.firmware.isGreaterThan(semver("2.0.0-rc.9")))`, true],
  [`${OWN}.firmware.isLessThan(semver("2.0.0"))`, true],
  ['device.capacity["gpu.example.com"].memory == quantity("81920Mi")', true],
  ['device.capacity["gpu.example.com"].memory.compareTo(quantity("90G")) >= 0', false],
  [`${OWN}.model.matches("^(a+)+$")`, false],
  [`${OWN}.absent == 1`, { error: 'selector #0: CEL runtime error: no such key: absent' }],
])('evaluates %s', (expression, expected) => expect(result(expression)).toEqual(expected));

const nested = (wrap, inner) => String(Array.from({ length: 30 }).reduce(wrap, inner));

it.each([
  ['loops in loops', nested((body) => `[1,2,3,4].all(x, ${body})`, 'true')],
  [
    'text that doubles',
    `cel.bind(s, "ab", ${nested((body) => `cel.bind(s, s + s, ${body})`, 's.matches("c")')})`,
  ],
  ['a list that doubles', `[1]${'.map(a, [a, a])'.repeat(30)} == [1]`],
  ['a function that is not known', 'url("https://example.com").getHost() == ""'],
  ['a syntax error', 'device.'],
])('gives up on %s', (_, expression) => expect(result(expression)).toHaveProperty('beyond'));
