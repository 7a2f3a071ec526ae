import { expect, test } from 'vitest';
import { node, pod } from '../../../testing/objects.ts';
import { blockersOf } from '../testing/objects.ts';

const holder = (on, port) => pod(`on-${on}`, { node: on, ports: [{ hostPort: 80, ...port }] });
const nodes = [node('a'), node('b')];

test.each([
  [
    'a port on one address clashes with the wildcard, which is not ::',
    { ports: [{ hostPort: 80, hostIP: '127.0.0.1' }] },
    [...nodes, holder('a'), holder('b', { hostIP: '::' })],
    { a: ['host-port'], b: [] },
  ],
  [
    'protocols do not clash',
    { ports: [{ hostPort: 80 }] },
    [...nodes, holder('a'), holder('b', { protocol: 'UDP' })],
    { a: ['host-port'], b: [] },
  ],
])('%s', (_, spec, objects, expected) => {
  expect(blockersOf(spec, objects)).toEqual(expected);
});
