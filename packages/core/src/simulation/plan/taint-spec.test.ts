import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { UserError } from '../../base/user-error.ts';
import { EFFECTS } from '../../model/taint.ts';
import { validateTaint } from '../../model/taints/validation.ts';
import { taint } from '../../testing/objects.ts';
import { formatChange, kubectlRefusal, parseTaintSpecs } from './taint-spec.ts';

const parse = (text) => parseTaintSpecs(text.split(' '));

describe('parseTaintSpecs', () => {
  it.each([
    ['k=v:NoSchedule', { type: 'add', taint: { key: 'k', value: 'v', effect: 'NoSchedule' } }],
    ['a.io/k:NoExecute', { type: 'add', taint: { key: 'a.io/k', effect: 'NoExecute' } }],
    ['k=:PreferNoSchedule', { type: 'add', taint: { key: 'k', effect: 'PreferNoSchedule' } }],
    ['k-', { type: 'remove', key: 'k' }],
    ['k:NoSchedule-', { type: 'remove', key: 'k', effect: 'NoSchedule' }],
    ['k=ignored:NoSchedule-', { type: 'remove', key: 'k', effect: 'NoSchedule' }],
  ])('reads %s', (text, change) => {
    expect(parse(text)).toStrictEqual([change]);
  });

  it.each([
    ['k', 'invalid taint spec: k'],
    ['k=v', 'invalid taint spec: k=v, name part must consist of'],
    ['k=v-', 'invalid taint spec: k=v, name part must consist of'],
    ['k=a=b:NoSchedule', 'invalid taint spec: k=a=b:NoSchedule'],
    ['k:NoSchedule:x', 'invalid taint spec: k:NoSchedule:x'],
    ['=v:NoSchedule', 'name part must be non-empty'],
    ['A.io/k:NoSchedule', 'prefix part a lowercase RFC 1123 subdomain'],
    [`k=${'v'.repeat(64)}:NoSchedule`, 'must be no more than 63 characters'],
    ['k:', 'invalid taint effect: , unsupported taint effect'],
    ['k:noschedule-', 'invalid taint effect: noschedule, unsupported taint effect'],
    [
      'k=a:NoSchedule k=b:NoSchedule',
      'duplicated taints with the same key and effect: k=a:NoSchedule and k=b:NoSchedule',
    ],
    ['k=a:NoSchedule k:NoSchedule-', 'in the same command: k=NoSchedule'],
    ['k=a:NoSchedule k-', /in the same command: k=$/],
  ])('refuses %s', (text, message) => {
    expect(() => parse(text)).toThrow(message);
  });

  it('takes one key under two effects, and a move from one effect to another', () => {
    expect(parse('k=red:NoSchedule k=red:NoExecute')).toHaveLength(2);
    expect(parse('k:NoExecute k:NoSchedule-')).toHaveLength(2);
  });

  it.each([
    ['k=v:NO_SCHEDULE', 'Write NoSchedule.'],
    ['k=red:NoSchedule k=blue:NoSchedule', 'give each value a key of its own'],
  ])('tells what to write in place of %s', (text, next) => {
    expect(() => parse(text)).toThrow(expect.objectContaining({ next: expect.stringContaining(next) }));
  });

  it('gives a UserError, or a valid change that reads back the same, for any text', () => {
    const piece = fc.constantFrom(
      'k',
      'a.io/',
      'V',
      '=',
      ':',
      '-',
      '/',
      '.',
      '_',
      ' ',
      '\n',
      'é',
      ...EFFECTS,
    );
    const noise = fc.array(piece, { maxLength: 3 }).map((pieces) => pieces.join(''));
    const word = fc.oneof(noise, fc.constantFrom('k', 'V.1'));
    const nearlyValid = fc
      .tuple(word, word, fc.constantFrom(...EFFECTS), fc.constantFrom('', '-'))
      .map(([key, value, effect, end]) => `${key}=${value}:${effect}${end}`);
    let accepted = 0;
    const check = (text) => {
      let changes;
      try {
        changes = parseTaintSpecs([text]);
      } catch (error) {
        return error instanceof UserError && error.next !== '';
      }
      accepted++;
      expect(parseTaintSpecs(changes.map(formatChange))).toStrictEqual(changes);
      return changes[0].type === 'remove' || validateTaint(changes[0].taint).length === 0;
    };
    fc.assert(fc.property(fc.oneof(noise, nearlyValid, fc.string()), check), { seed: 1, numRuns: 5000 });
    expect(accepted).toBeGreaterThan(100);
  });
});

describe('kubectlRefusal', () => {
  const node = { name: 'n', taints: ['a=1:NoSchedule', 'b:NoExecute'].map(taint) };

  it.each([
    ['a=1:NoSchedule', false, 'node n already has a taint(s) with same effect(s) and --overwrite is false'],
    [
      'a=2:NoSchedule b:NoExecute',
      false,
      'node n already has a,b taint(s) with same effect(s) and --overwrite is false',
    ],
    ['a=2:NoSchedule', true, undefined],
    ['a:NoExecute', false, undefined],
    ['c-', false, 'taint "c" not found'],
    ['a:NoExecute- c:NoSchedule', true, 'taint "a:NoExecute" not found'],
    ['c- d-', false, 'taint "c" not found, taint "d" not found'],
    ['a- b:NoExecute-', false, undefined],
  ])('judges %s, with overwrite %s', (text, overwrite, refusal) => {
    expect(kubectlRefusal(node, parse(text), overwrite)).toBe(refusal);
  });
});
