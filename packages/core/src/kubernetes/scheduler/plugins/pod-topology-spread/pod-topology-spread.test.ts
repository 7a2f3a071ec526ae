import { expect, test } from 'vitest';
import { node, workload } from '../../../../testing/objects.ts';
import { blockersOf, scoresOf, web, webTerm, zoned } from '../../testing/objects.ts';

const spread = (more) => ({
  topologySpreadConstraints: [{ ...webTerm, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule', ...more }],
});
const crowded = [zoned('a', '1'), zoned('b', '1'), zoned('c', '2'), web('w', 'a'), web('x', 'a')];
const service = (selector) => ({ kind: 'Service', metadata: { name: 'web' }, spec: { selector } });

test.each([
  [
    'a tainted zone holds the spread minimum at zero',
    spread(),
    [zoned('a', '1'), zoned('b', '2', { taints: ['t:NoSchedule'] }), web('w', 'a')],
    { a: ['spread-skew'], b: ['taint'] },
  ],
  [
    'unless taints are honoured',
    spread({ nodeTaintsPolicy: 'Honor' }),
    [zoned('a', '1'), zoned('b', '2', { taints: ['t:NoSchedule'] }), web('w', 'a')],
    { a: [], b: ['taint'] },
  ],
  [
    'too few domains hold it at zero too',
    spread({ minDomains: 2 }),
    [zoned('a', '1'), web('w', 'a')],
    { a: ['spread-skew'] },
  ],
  ['a node needs the key', spread(), [node('a')], { a: ['spread-label'] }],
])('%s', (_, spec, objects, expected) => {
  expect(blockersOf(spec, objects)).toEqual(expected);
});

test.each([
  [
    'ScheduleAnyway prefers the emptier domain, and ignores a node without the key',
    spread({ whenUnsatisfiable: 'ScheduleAnyway' }),
    [...crowded, node('d')],
    { a: 0, b: 0, c: 200, d: 0 },
  ],
  [
    "by default a Service's pods are spread over hosts and zones",
    {},
    [...crowded, service({ app: 'web' })],
    { a: 100, b: 150, c: 200 },
  ],
  [
    "and so are a ReplicaSet's",
    { owner: 'ReplicaSet/web' },
    [...crowded, workload('ReplicaSet', 'web')],
    { a: 100, b: 150, c: 200 },
  ],
  [
    'a pod that nothing selects is not spread',
    {},
    [...crowded, service({ app: 'db' })],
    { a: 0, b: 0, c: 0 },
  ],
  [
    'a constraint of its own turns the default off',
    spread({ maxSkew: 9 }),
    [...crowded, service({ app: 'web' })],
    { a: 0, b: 0, c: 0 },
  ],
])('%s', (_, spec, objects, expected) => {
  expect(scoresOf('PodTopologySpread', spec, objects)).toEqual(expected);
});
