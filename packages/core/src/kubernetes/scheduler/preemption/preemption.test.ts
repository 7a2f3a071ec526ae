import { expect, test } from 'vitest';
import { node, pod } from '../../../testing/objects.ts';
import { judged, webTerm, zoned } from '../testing/objects.ts';
import { preemptionOf } from './preemption.ts';

const using = (name, on, cpu, priority, { hour = 1, ...more } = {}) =>
  pod(name, {
    node: on,
    requests: { cpu },
    priority,
    labels: { app: name },
    status: { startTime: `2026-01-01T0${hour}:00:00Z` },
    ...more,
  });
const budget = (selector, status) => ({
  kind: 'PodDisruptionBudget',
  metadata: { name: 'b' },
  spec: { selector },
  status,
});
const guarding = (app, status) => budget({ matchLabels: { app } }, status);
const [a, b] = [zoned('a', '1'), zoned('b', '2')];
const pair = [a, using('x', 'a', '2', 1), using('y', 'a', '2', 2)];

function outcome(objects, spec) {
  const { type, candidates } = preemptionOf(
    judged({ requests: { cpu: '2' }, priority: 10, ...spec }, objects),
  );
  const describe = (each) =>
    `${each.node.name}: ${each.victims.map(({ name }) => name).join()}${'!'.repeat(each.budgetViolations)}`;
  return candidates?.map(describe) ?? type;
}

// An exclamation mark is a broken budget. The chosen node comes first.
test.each([
  ['the pod of lower priority goes', pair, ['a: x']],
  [
    'then the one that started later',
    [a, using('x', 'a', '2', 1), using('y', 'a', '2', 1, { hour: 2 })],
    ['a: y'],
  ],
  [
    'a small pod stays where a large one has to go anyway',
    [a, using('x', 'a', '1', 1), using('y', 'a', '3', 2)],
    ['a: y'],
  ],
  ['a pod that a budget protects is spared first', [...pair, guarding('x')], ['a: y']],
  ['unless the budget allows it', [...pair, guarding('x', { disruptionsAllowed: 1 })], ['a: x']],
  ['a budget with an empty selector protects nothing', [...pair, budget({})], ['a: x']],
  [
    'a budget does not stop it, but makes the node a last resort',
    [a, b, using('x', 'a', '4', 1), using('y', 'b', '4', 2), guarding('x')],
    ['b: y', 'a: x!'],
  ],
  [
    'the node whose highest victim is lowest is chosen',
    [a, b, using('x', 'a', '4', 2), using('y', 'b', '4', 1)],
    ['b: y', 'a: x'],
  ],
  [
    'then the one with fewer victims, whatever their sign',
    [
      a,
      b,
      using('v', 'a', '2', 10),
      using('w', 'a', '1', -5),
      using('x', 'a', '1', -5),
      using('y', 'b', '4', -5),
    ],
    ['b: y', 'a: w,x'],
  ],
  [
    'then the one whose victims started last',
    [a, b, using('x', 'a', '4', 1), using('y', 'b', '4', 1, { hour: 2 })],
    ['b: y', 'a: x'],
  ],
  ['a pod of equal priority is safe', [a, using('x', 'a', '4', 10)], 'no-lower-priority'],
  [
    'nothing goes where that would not be enough',
    [a, using('x', 'a', '3', 10), using('y', 'a', '1', 1)],
    'not-enough',
  ],
  [
    'deleting pods does not lift a taint',
    [node('a', { taints: ['t:NoSchedule'] }), using('x', 'a', '4', 1)],
    'not-helpful',
  ],
])('%s', (_, objects, expected) => {
  expect(outcome(objects)).toEqual(expected);
});

test('a pod whose policy is Never preempts nothing', () => {
  expect(outcome(pair, { preemptionPolicy: 'Never' })).toBe('never');
});

test('a nominated pod waits for its victims to end', () => {
  const ending = using('x', 'a', '4', 1, { metadata: { deletionTimestamp: '2026-01-01T00:00:00Z' } });
  expect(outcome([a, ending], { status: { nominatedNodeName: 'a' } })).toBe('waits');
});

test("anti-affinity is cured only on the other pod's own node", () => {
  const affinity = { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [webTerm] } };
  const objects = [a, zoned('c', '1'), using('web', 'a', '1', 1), using('x', 'c', '1', 1)];
  expect(outcome(objects, { affinity })).toEqual(['a: web']);
});
