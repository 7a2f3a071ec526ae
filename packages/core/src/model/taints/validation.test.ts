import { expect, test } from 'vitest';
import { taint } from '../../testing/objects.ts';
import { validateTaint, validateTaints, validateToleration } from './validation.ts';

const fields = (refusals) => refusals.map(({ field }) => field);

test.each([
  ['a prefixed key is accepted', taint('example.com/a_b.c=D-1:NoExecute'), []],
  ['an upper-case prefix is refused', taint('Example.com/a:NoSchedule'), ['key']],
  ['two slashes are refused', taint('a/b/c:NoSchedule'), ['key']],
  ['a name of 63 characters is accepted', taint(`${'a'.repeat(63)}:NoSchedule`), []],
  ['a name of 64 is refused', taint(`${'a'.repeat(64)}:NoSchedule`), ['key']],
  ['a value that ends in a dash is refused', taint('a=b-:NoSchedule'), ['value']],
  ['the effect is required', { key: 'a' }, ['effect']],
  ['a number is no value', { key: 'a', value: 1, effect: 'NoSchedule' }, ['value']],
])('in a taint, %s', (_, written, expected) => {
  expect(fields(validateTaint(written))).toEqual(expected);
});

test('taints are unique by key and effect, whatever their values', () => {
  expect(validateTaints(['a=1:NoSchedule', 'a=1:NoExecute', 'a=2:NoSchedule'].map(taint))).toMatchObject([
    { index: 2 },
  ]);
});

test.each([
  ['no key needs Exists', { effect: 'NoSchedule' }, ['operator']],
  ['Exists takes no value', { key: 'a', operator: 'Exists', value: 'b' }, ['value']],
  ['seconds need exactly NoExecute', { key: 'a', tolerationSeconds: 5 }, ['tolerationSeconds']],
  ['negative seconds are accepted', { key: 'a', effect: 'NoExecute', tolerationSeconds: -5 }, []],
  ['a boolean is no value', { key: 'a', value: true }, ['value']],
  ['Gt takes a negative number', { key: 'a', operator: 'Gt', value: '-3' }, []],
  ['Gt refuses a plus sign', { key: 'a', operator: 'Gt', value: '+3' }, ['value']],
])('in a toleration, %s', (_, written, expected) => {
  expect(fields(validateToleration(written))).toEqual(expected);
});

test("a cloud API's spellings are refused, with the right ones", () => {
  const refusals = validateToleration({ key: 'a', operator: 'EQUAL', effect: 'NO_SCHEDULE' });
  expect(refusals.map(({ fix }) => fix)).toEqual(['Write Equal.', 'Write NoSchedule.']);
});
