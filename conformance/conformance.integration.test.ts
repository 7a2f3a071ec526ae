import { expect, test } from 'vitest';
import { compareEviction } from './eviction/round.ts';
import { comparePreemption } from './preemption/round.ts';
import { compareScheduling } from './scheduling/round.ts';
import { compareScoring } from './scoring/round.ts';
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

test("every plugin's scores agree with the real scheduler on a random cluster", async () => {
  const tally = new Tally();
  await compareScoring(1, 100, tally);
  expect(tally.disagreements).toEqual([]);
  expect(tally.of('pods')).toBeGreaterThan(80);
  // The pods, and seven plugins.
  expect(tally.counts.size).toBe(8);
});

test('victims and the choice of node agree with the real scheduler on a random cluster', async () => {
  const tally = new Tally();
  await comparePreemption(1, { pods: 100, choices: 2 }, tally);
  expect(tally.disagreements).toEqual([]);
  expect(tally.of('preempts')).toBeGreaterThan(20);
  expect(tally.of('choices')).toBe(2);
});

test('previews agree with the real eviction controller on random edits', async () => {
  const tally = new Tally();
  await compareEviction(1, 6, tally);
  expect(tally.disagreements).toEqual([]);
  for (const outcome of ['stays', 'keeps its deadline', 'deleted after 0 s', 'deleted after 6 s']) {
    expect(tally.of(outcome), outcome).toBeGreaterThan(0);
  }
});
