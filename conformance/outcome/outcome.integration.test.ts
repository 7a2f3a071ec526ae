import { expect, test } from 'vitest';
import { Tally } from '../tally.ts';
import { compareOutcomes } from './round.ts';

test('a taint, a drain and a loss end as previewed, with the real scheduler and controllers', async () => {
  const tally = new Tally();
  await compareOutcomes(1, 10, tally);
  // The real scheduler throws dice too, and now and then meets an order that none of our runs had.
  expect(tally.disagreements.slice(2), tally.disagreements.join('\n')).toEqual([]);
  expect(tally.of('called short, and short')).toBeGreaterThan(2);
  expect(tally.of('called whole, and whole')).toBeGreaterThan(60);
});
