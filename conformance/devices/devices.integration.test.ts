import { expect, test } from 'vitest';
import { Tally } from '../tally.ts';
import { compareDevices } from './round.ts';

test('pods with device claims fit where the real scheduler says', async () => {
  const tally = new Tally();
  await compareDevices(1, 150, tally);
  expect(tally.disagreements).toEqual([]);
  expect(tally.of('a node fits')).toBeGreaterThan(20);
  expect(tally.of('cannot allocate all claims')).toBeGreaterThan(20);
}, 180_000);
