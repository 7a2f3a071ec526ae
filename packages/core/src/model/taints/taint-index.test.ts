import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { passesTaints, tolerates } from './matching.ts';
import { mayPass } from './taint-index.ts';
import { TaintTable } from './taint-table.ts';

const key = fc.constantFrom('pool', 'slot', 'gpu');
const value = fc.constantFrom(undefined, '', 'a', 'A', 'b', 'c', 'd', '1', '2', '3');
const effect = fc.constantFrom('NoSchedule', 'NoSchedule', 'NoExecute', 'PreferNoSchedule');
const taint = fc.record({ key, value, effect });
const toleration = fc.record({
  key: fc.option(key, { nil: undefined, freq: 12 }),
  operator: fc.constantFrom(undefined, '', 'Equal', 'Equal', 'Exists', 'Gt', 'exists'),
  value,
  effect: fc.option(effect, { nil: undefined }),
});

it('loses no item that a test of every item finds, and keeps their order', () => {
  const items = fc.array(fc.record({ taints: fc.array(taint, { minLength: 1, maxLength: 3 }) }), {
    minLength: 30,
    maxLength: 40,
  });
  const lists = fc.array(fc.array(toleration, { maxLength: 3 }), { minLength: 50, maxLength: 50 });
  let narrowed = 0;
  const property = fc.property(items, lists, (all, asked) => {
    for (const tolerations of asked) {
      const passes = ({ taints }) => passesTaints(tolerations, taints);
      const left = mayPass(all, tolerations);
      if (left.length < all.length) narrowed++;
      expect(left.filter(passes)).toEqual(all.filter(passes));
    }
  });
  fc.assert(property, { seed: 3, numRuns: 60 });
  expect(narrowed).toBeGreaterThan(500);
});

it('finds a match in a table wherever a scan finds one', () => {
  const property = fc.property(fc.array(taint), toleration, (taints, asked) => {
    expect(new TaintTable(taints).hasMatch(asked)).toBe(taints.some((each) => tolerates(asked, each)));
  });
  fc.assert(property, { seed: 3, numRuns: 1000 });
});
