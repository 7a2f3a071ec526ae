import { expect, test } from 'vitest';
import { Tally } from '../tally.ts';
import { compareFixes } from './round.ts';

test("best fixes and the guides' commands take real rollouts where they promise", async () => {
  const tally = new Tally();
  await compareFixes(1, 80, tally);
  expect(tally.disagreements).toEqual([]);
  expect(tally.of('best fix: said to complete, and completes')).toBeGreaterThan(5);
  expect(tally.of('dedicate guide: said to complete, and completes')).toBeGreaterThan(0);
  for (const part of ['strategy', 'deletion'])
    expect(tally.of(`a fix with a ${part}`), part).toBeGreaterThan(0);
}, 420_000);
