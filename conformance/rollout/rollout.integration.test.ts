import { expect, test } from 'vitest';
import { Tally } from '../tally.ts';
import { compareRollouts } from './round.ts';

test('the deploy check agrees with the real controllers on random rollouts', async () => {
  const tally = new Tally();
  await compareRollouts(2, 30, tally);
  expect(tally.disagreements).toEqual([]);
  expect(tally.of('called completes, and completes')).toBeGreaterThan(10);
  for (const outcome of ['stalls', 'refused'])
    expect(tally.of(`called ${outcome}, and does not complete`), outcome).toBeGreaterThan(0);
}, 300_000);
