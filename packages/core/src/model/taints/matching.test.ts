import { describe, expect, test } from 'vitest';
import { taint } from '../../testing/objects.ts';
import { evictionDelay } from './eviction-delay.ts';
import { tolerates } from './matching.ts';
import { verdictOf } from './verdict.ts';

describe('a toleration', () => {
  test.each([
    [
      'with an equal key, value and effect matches',
      { key: 'a', value: 'b', effect: 'NoSchedule' },
      'a=b:NoSchedule',
      true,
    ],
    ['with only a key misses a taint that has a value', { key: 'a' }, 'a=b:NoSchedule', false],
    ['with only a key matches a taint that has none', { key: 'a' }, 'a:NoExecute', true],
    ['with Exists and no key matches everything', { operator: 'Exists' }, 'a=b:NoExecute', true],
    [
      'for another effect misses',
      { key: 'a', operator: 'Exists', effect: 'NoExecute' },
      'a:NoSchedule',
      false,
    ],
    ['in another letter case misses', { key: 'a', value: 'B' }, 'a=b:NoSchedule', false],
    [
      'with an unknown operator never matches',
      { key: 'a', operator: 'EQUAL', value: 'b' },
      'a=b:NoSchedule',
      false,
    ],
    [
      'with Gt matches a greater taint value',
      { key: 'a', operator: 'Gt', value: '-5' },
      'a=0:NoSchedule',
      true,
    ],
    ['with Gt misses an equal one', { key: 'a', operator: 'Gt', value: '5' }, 'a=5:NoSchedule', false],
    [
      'with Lt compares beyond 53 bits',
      { key: 'a', operator: 'Lt', value: '9007199254740993' },
      'a=9007199254740992:NoSchedule',
      true,
    ],
    [
      'with Gt misses a value with leading zeros',
      { key: 'a', operator: 'Gt', value: '1' },
      'a=007:NoSchedule',
      false,
    ],
    [
      'with Gt misses a value beyond int64',
      { key: 'a', operator: 'Gt', value: '1' },
      'a=9223372036854775808:NoSchedule',
      false,
    ],
  ])('%s', (_, toleration, text, expected) => {
    expect(tolerates(toleration, taint(text))).toBe(expected);
  });
});

const lasting = (key, tolerationSeconds) => ({
  key,
  operator: 'Exists',
  effect: 'NoExecute',
  tolerationSeconds,
});

describe('the eviction delay', () => {
  test.each([
    [
      'comes from the first match, not the shortest',
      [lasting('a', 20), lasting('a', 5)],
      ['a:NoExecute'],
      { seconds: 20 },
    ],
    [
      'is never when the first match has no limit',
      [lasting('a'), lasting('a', 5)],
      ['a:NoExecute'],
      { type: 'never' },
    ],
    ['is zero for negative seconds', [lasting('a', -1)], ['a:NoExecute'], { type: 'timed', seconds: 0 }],
    [
      'is the least over the taints',
      [lasting('a', 20), lasting('b', 5), lasting('c')],
      ['a:NoExecute', 'b:NoExecute', 'c:NoExecute'],
      { seconds: 5 },
    ],
    [
      'is none when one taint is untolerated',
      [lasting('a', 20)],
      ['a:NoExecute', 'b:NoExecute'],
      { type: 'untolerated' },
    ],
    ['is unlimited for the largest int64', [lasting('a', 2 ** 63)], ['a:NoExecute'], { type: 'never' }],
    ['ignores the other effects', [], ['a:NoSchedule'], { type: 'never' }],
  ])('%s', (_, tolerations, taints, expected) => {
    expect(evictionDelay(tolerations, taints.map(taint))).toMatchObject(expected);
  });
});

test.each([
  [['x:NoExecute', 'y:NoSchedule'], { verdict: 'evicted' }],
  [['a:NoExecute', 'y:NoSchedule'], { verdict: 'blocked' }],
  [['a:NoExecute', 'y:PreferNoSchedule'], { verdict: 'timed', seconds: 30 }],
  [['b:NoExecute', 'y:PreferNoSchedule'], { verdict: 'avoided' }],
  [['b:NoExecute'], { verdict: 'tolerated' }],
  [[], { verdict: 'untainted' }],
])('the first verdict that applies to %j is %j', (taints, expected) => {
  expect(verdictOf([lasting('a', 30), lasting('b')], taints.map(taint))).toEqual(expected);
});
