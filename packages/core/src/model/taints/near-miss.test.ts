import { expect, test } from 'vitest';
import { taint } from '../../testing/objects.ts';
import { tolerates } from './matching.ts';
import { nearestMiss } from './near-miss.ts';

test.each([
  [{ key: 'dedicated' }, 'dedicated=db:NoSchedule', 'value', 'different'],
  [{ key: 'dedicated', value: 'DB' }, 'dedicated=db:NoSchedule', 'value', 'letter-case'],
  [{ key: 'dedicatde', value: 'db' }, 'dedicated=db:NoSchedule', 'key', 'typo'],
  [{ key: 'a', effect: 'NoExecute', tolerationSeconds: 5 }, 'a:NoSchedule', 'effect', 'different'],
  [{ key: 'a', operator: 'exists' }, 'a=b:NoSchedule', 'operator', 'letter-case'],
  [
    { key: 'node-role.kubernetes.io/master' },
    'node-role.kubernetes.io/control-plane:NoSchedule',
    'key',
    'renamed',
  ],
])('%j misses %s by its %s (%s), and matches once corrected', (toleration, text, field, how) => {
  const miss = nearestMiss([{ key: 'unrelated' }, toleration], taint(text));
  expect(miss).toMatchObject({ index: 1, differences: [{ field, how }] });
  expect(tolerates(miss.corrected, taint(text))).toBe(true);
});

test('numbered keys are different names, not slips', () => {
  expect(nearestMiss([{ key: 'pool-1' }], taint('pool-2:NoSchedule'))).toBeUndefined();
});
