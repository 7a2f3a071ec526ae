import { array, assert, constantFrom, property } from 'fast-check';
import { expect, it } from 'vitest';
import { UserError } from '../../base/user-error.ts';
import { formatChange, parseTaintInput } from '../../simulation/plan/index.ts';
import { node } from '../../testing/index.ts';
import { defectsOf } from './defects/index.ts';

const WORDS = [
  'a',
  'example.com/b',
  'a=b',
  ':NoSchedule',
  ':NoExecute',
  'NO_SCHEDULE',
  'x'.repeat(63),
  'kubectl taint nodes n ',
  ' --all',
  ' -l ',
];
const texts = array(constantFrom(...WORDS, ...WORDS, ...'=:-/., \n"\'\\é\0'.split('')), { maxLength: 6 }).map(
  (parts) => parts.join(''),
);

it('reads any text as taints that lint accepts and that read back, or refuses it clearly', () => {
  let read = 0;
  const holds = property(texts, (text) => {
    let changes;
    try {
      ({ changes } = parseTaintInput(text));
    } catch (error) {
      if (error instanceof UserError && error.message && error.next) return;
      throw error;
    }
    const taints = changes.flatMap((change) => change.taint ?? []);
    expect(defectsOf('Node', node('a', { taints }))).toEqual([]);
    expect(parseTaintInput(changes.map(formatChange).join(' ')).changes).toEqual(changes);
    read++;
  });
  assert(holds, { seed: 5, numRuns: 10_000 });
  expect(read).toBeGreaterThan(100);
});
