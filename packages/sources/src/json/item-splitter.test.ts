import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ItemSplitter } from './item-splitter.ts';

function split(text, size) {
  const items = [];
  const splitter = new ItemSplitter({ onItem: (item, line) => items.push({ item, line }) });
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += size) {
    const end = splitter.push(bytes.subarray(at, at + size));
    if (end >= 0) return { items, envelope: splitter.envelope, rest: bytes.toString('utf8', at + end) };
  }
  return { items };
}

it('agrees with JSON.parse on any list, however its bytes arrive', () => {
  const awkward = fc.string({
    unit: fc.constantFrom('"', '\\', '[', ']', '{', '}', ',', 'é', '💥', '"items":[', '\n'),
  });
  const value = fc.oneof(awkward, fc.jsonValue({ maxDepth: 2 }));
  const items = fc.array(fc.dictionary(fc.oneof(awkward, fc.constant('items')), value, { maxKeys: 3 }), {
    maxLength: 4,
  });
  const list = fc.record({ before: value, items, after: value });
  const property = fc.property(
    list,
    fc.constantFrom(0, 2),
    fc.integer({ min: 1, max: 40 }),
    (sent, indent, size) => {
      const text = JSON.stringify(sent, undefined, indent);
      const found = split(`${text} tail`, size);
      expect({
        ...JSON.parse(found.envelope),
        items: found.items.map(({ item }) => JSON.parse(item)),
      }).toEqual(JSON.parse(text));
      expect(JSON.parse(found.envelope).items).toEqual([]);
      expect(found.rest).toBe(' tail');
    },
  );
  fc.assert(property, { seed: 2, numRuns: 1000 });
});

it('gives the line on which each item starts', () => {
  expect(split('[\n{"a":\n1},\n\n{}]', 3).items.map(({ line }) => line)).toEqual([2, 5]);
});

it('leaves a list of other values in the envelope', () => {
  expect(split('{"items":[1,{"a":2}]}', 4)).toMatchObject({ items: [], envelope: '{"items":[1,{"a":2}]}' });
});

it('does not finish a value that is cut', () => {
  expect(split('{"items":[{}]', 4).envelope).toBeUndefined();
});
