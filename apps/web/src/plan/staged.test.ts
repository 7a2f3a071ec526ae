import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { planOf } from '@taintmap/core/testing';
import { expect, it } from 'vitest';
import { isRepeat, parseStaged } from './staged.ts';

const SAMPLE = readFileSync(join(import.meta.dirname, 'samples/staged-v1.json'), 'utf8');

it('takes up the committed sample of version 1, for its own cluster only', () => {
  expect(parseStaged(SAMPLE, '0b6f3c1e')).toEqual(JSON.parse(SAMPLE));
  expect(parseStaged(SAMPLE, 'another')).toBeUndefined();
});

it.each([
  ['a later version', SAMPLE.replace('"version": 1', '"version": 2')],
  ['a change of an unknown type', SAMPLE.replace('uncordon', 'drain')],
  ['a node without its UID', SAMPLE.replace('"uid"', '"id"')],
  ['text that is cut off', SAMPLE.slice(0, 100)],
  ['nothing', undefined],
])('drops %s', (_, text) => {
  expect(parseStaged(text, '0b6f3c1e')).toBeUndefined();
});

it.each([
  ['straight after itself', [], true],
  [
    'after an edit of another key',
    [
      ['a', 'y:NoSchedule'],
      ['a', 'cordon'],
    ],
    true,
  ],
  ['after an edit of another node', [['b', 'x-']], true],
  ['after an edit that takes it back', [['a b', 'x-']], false],
])('knows whether an edit is a repeat %s', (_, between, expected) => {
  const { edits } = planOf(['a', 'x:NoSchedule'], ...between);
  expect(isRepeat(edits, structuredClone(edits[0]))).toBe(expected);
});
