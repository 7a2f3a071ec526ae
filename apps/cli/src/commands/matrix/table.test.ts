import { answer } from '@taintmap/core';
import { fullMatrixOf } from '@taintmap/core/matrix';
import { node, pod, viewOf } from '@taintmap/core/testing';
import { expect, test } from 'vitest';
import { tableLines } from './table.ts';

const view = viewOf([
  node('a'),
  node('b', { taints: ['gpu:NoSchedule'] }),
  pod('web-0', { owner: 'Job/web', node: 'b' }),
  pod('\u001B[2J', { node: 'a' }),
]);
const matrix = answer(fullMatrixOf({ current: view, planned: view }, {}));

test('lists the groups, then verdicts in words, with control characters spelled out', () => {
  expect([...tableLines(matrix, 0)].slice(0, -2)).toEqual([
    'GROUP   NODES   TAINTS',
    'G1      a       <none>',
    'G2      b       gpu:NoSchedule',
    '',
    'NAMESPACE  WORKLOAD       PODS  G1             G2',
    'default    Pod/\\u001b[2J  1     untainted (1)  blocked',
    'default    Job/web        1     untainted      blocked (1!)',
  ]);
});

test('turns to signs, with a key, in a terminal too narrow for words', () => {
  const lines = [...tableLines(matrix, 50)];
  expect(lines).toContain('default    Job/web        1     .     x(1!)');
  expect(lines.at(-2)).toContain('x blocked');
});
