import { afterEach, expect, test, vi } from 'vitest';
import { paint } from './colour.ts';
import { table } from './table.ts';

afterEach(() => void vi.unstubAllEnvs());

test('columns align, and a control character stays text', () => {
  vi.stubEnv('NO_COLOR', '1');
  expect([
    ...table(
      ['NAME', 'NOTE'],
      [
        ['a\u001B[2J', 'x'],
        [{ text: 'b', style: 'red' }, ''],
      ],
    ),
  ]).toEqual(['NAME         NOTE', String.raw`a\u001b[2J   x`, 'b']);
});

test.each([
  ['a terminal gets colour', true, '', '\u001B[31mx\u001B[39m'],
  ['a pipe gets none', false, '', 'x'],
  ['NO_COLOR turns it off', true, '1', 'x'],
])('%s', (_, isTTY, noColor, expected) => {
  vi.stubEnv('NO_COLOR', noColor).stubEnv('TERM', 'xterm');
  expect(paint('red', 'x', { isTTY })).toBe(expected);
});
