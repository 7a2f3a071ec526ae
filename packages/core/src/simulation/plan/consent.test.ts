import { expect, it } from 'vitest';
import { isCoveredBy } from './consent.ts';

it.each([
  [2, 4, ['web'], true],
  [2, 5, ['web'], false],
  [100, 110, ['web'], true],
  [100, 111, ['web'], false],
  [100, 1, ['db'], false],
])('a consent to %i pods of web, asked about %i pods of %s: %s', (confirmed, pods, workloads, expected) => {
  expect(isCoveredBy({ workloads: ['web'], pods: confirmed }, { workloads, pods })).toBe(expected);
});
