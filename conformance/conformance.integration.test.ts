import { expect, test } from 'vitest';
import { compareEviction } from './eviction/round.ts';
import { compareScheduling } from './scheduling/round.ts';
import { Tally } from './tally.ts';

test.each([
  ['read live', 1],
  ['read from a dump', 2],
])('explanations and fixes agree with the real scheduler on a random cluster %s', async (_, seed) => {
  const tally = new Tally();
  await compareScheduling(seed, { pods: 200, fixes: 15 }, tally);
  expect(tally.disagreements).toEqual([]);
  expect(tally.of('pods')).toBeGreaterThan(150);
  expect(tally.of('fixes')).toBe(15);
});

test('previews agree with the real eviction controller on random edits', async () => {
  const tally = new Tally();
  await compareEviction(1, 6, tally);
  expect(tally.disagreements).toEqual([]);
  for (const outcome of ['stays', 'keeps its deadline', 'deleted after 0 s', 'deleted after 6 s']) {
    expect(tally.of(outcome), outcome).toBeGreaterThan(0);
  }
});
