import { expect, it } from 'vitest';
import { pod, viewOf, workload } from '../../testing/index.ts';
import { admit } from './admit.ts';

const priorityClass = (name, value, more) => ({ kind: 'PriorityClass', metadata: { name }, value, ...more });
const system = priorityClass('system-node-critical', 2_000_001_000);
const defaults = [7, 5].map((value) => priorityClass(`default-${value}`, value, { globalDefault: true }));

function admitted(priorityClassName, objects) {
  const view = viewOf([workload('Deployment', 'web', { priorityClassName }), ...objects]);
  return admit(view, [...view.controllers.values()][0]);
}

it.each([
  ['its class', 'high', [priorityClass('high', 100, { preemptionPolicy: 'Never' })], 100, 'Never'],
  ['the lowest default class', undefined, defaults, 5, 'PreemptLowerPriority'],
  ['no class', undefined, [system], 0, undefined],
  ['a system class that was not read', 'system-cluster-critical', [], 2e9, 'PreemptLowerPriority'],
  [
    'a pod of a class that was not read',
    'high',
    [pod('a', { priorityClassName: 'high', priority: 9 })],
    9,
    undefined,
  ],
])('takes a priority from %s', (_, name, objects, priority, policy) => {
  const { pod: made, refusal, notChecked } = admitted(name, objects);
  expect([made.spec.priority, made.spec.fields.preemptionPolicy]).toEqual([priority, policy]);
  expect([refusal, notChecked]).toEqual([undefined, []]);
});

it("refuses a missing class only where the cluster's own list was read", () => {
  expect(admitted('high', [system]).refusal.message).toContain('"high" does not exist');
  const { refusal, notChecked } = admitted('high', [priorityClass('other', 1)]);
  expect([refusal, notChecked]).toEqual([undefined, [expect.stringContaining('"high" was not read')]]);
});
