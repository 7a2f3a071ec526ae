import { expect, it } from 'vitest';
import { slice, taintRule } from '../../../testing/devices.ts';
import { linter } from '../testing/lint.ts';

const messages = (selector) =>
  linter('device-rule-scope')([slice('a', [{}]), taintRule('r', selector, 'team:NoSchedule')]).map(
    ({ message }) => message,
  );

it.each([
  [{}, 'taints every device'],
  [{ pool: 'b' }, 'selects no device'],
  [undefined, 'selects no device'],
])('finds the selector %j', (selector, words) =>
  expect(messages(selector)).toEqual([expect.stringContaining(words)]),
);

it('is quiet on a rule that selects some', () => expect(messages({ pool: 'a' })).toEqual([]));
