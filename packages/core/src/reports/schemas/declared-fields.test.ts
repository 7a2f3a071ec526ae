import { expect, it } from 'vitest';
import * as z from 'zod';
import { declaredFields } from './declared-fields.ts';

const item = z.object({ name: z.string().min(1) });
const leaky = { name: 'a', secret: 1 };
const tagged = z.discriminatedUnion('type', [
  z.object({ type: z.literal('a'), a: z.number() }),
  z.object({ type: z.enum(['b', 'c']), item }),
]);

it.each([
  ['an object', item, leaky, { name: 'a' }],
  ['a list', z.array(item), [leaky], [{ name: 'a' }]],
  ['a record', z.record(z.string(), item), { x: leaky }, { x: { name: 'a' } }],
  ['a field that may be absent', z.object({ x: item.optional() }), { x: leaky }, { x: { name: 'a' } }],
  ['null', z.object({ x: item.nullable() }), { x: null, y: 1 }, { x: null }],
  ['a tagged union', tagged, { type: 'c', a: 1, item: leaky }, { type: 'c', item: { name: 'a' } }],
  ['a plain union', z.union([z.string(), item]), leaky, { name: 'a' }],
  ['a value that parse would refuse', item, { name: '', secret: 1 }, { name: '' }],
])('keeps only the declared fields of %s', (_, schema, value, kept) => {
  expect(declaredFields(schema)(value)).toStrictEqual(kept);
});
