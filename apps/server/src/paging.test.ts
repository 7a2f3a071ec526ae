import { answer } from '@taintmap/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pageOf } from './paging.ts';

const all = () => true;

test('the pages, joined, are the sorted list', () => {
  const names = fc.uniqueArray(fc.tuple(fc.constantFrom('', 'a', 'a-b'), fc.stringMatching(/^[a-c]{1,4}$/)), {
    selector: String,
    size: 'medium',
  });
  const property = fc.property(names, fc.integer({ min: 1, max: 9 }), (pairs, limit) => {
    const items = pairs.map(([namespace, name]) => ({ namespace, name }));
    const joined = [];
    let page;
    do {
      page = answer(pageOf(items, all, { limit, continue: page?.continue }));
      expect(page.total).toBe(items.length);
      expect(page.items.length).toBe(Math.min(limit, items.length - joined.length));
      joined.push(...page.items);
    } while (page.continue);
    const key = ({ namespace, name }) => `${namespace} ${name}`;
    expect(joined.map(key)).toEqual(items.map(key).toSorted());
  });
  fc.assert(property, { seed: 1 });
});

test('a page skips nothing when earlier objects have gone', () => {
  const items = ['a', 'b', 'c', 'd'].map((name) => ({ namespace: '', name }));
  const first = answer(pageOf(items, all, { limit: 2 }));
  expect(answer(pageOf(items.slice(2), all, { limit: 2, continue: first.continue })).items).toEqual(
    items.slice(2),
  );
});
