import * as z from 'zod';
import { memoize } from '../../base/memoize.ts';

type Keep = (value: unknown) => unknown;
type Fields = Readonly<Record<string, unknown>>;

const keepAll: Keep = (value) => value;

function fieldsOf({ shape }: z.ZodObject): Keep {
  const fields = Object.entries<z.ZodType>(shape).map(
    ([key, field]) => [key, declaredFields(field)] as const,
  );
  return (value) => {
    const kept: Record<string, unknown> = {};
    for (const [key, keep] of fields) {
      const field = (value as Fields)[key];
      if (field !== undefined) kept[key] = keep(field);
    }
    return kept;
  };
}

function optionOf(union: z.ZodUnion, value: unknown): z.core.$ZodType | undefined {
  if (!(union instanceof z.ZodDiscriminatedUnion))
    return union.options.find((option) => z.safeParse(option, value).success);
  const { discriminator } = union.def;
  const tag = (value as Fields)[discriminator] as z.core.util.Primitive;
  return union.options.find((option) => option._zod.propValues?.[discriminator]?.has(tag));
}

function keeperOf(schema: z.core.$ZodType): Keep {
  if (schema instanceof z.ZodObject) return fieldsOf(schema);
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable || schema instanceof z.ZodDefault)
    return declaredFields(schema.unwrap());
  if (schema instanceof z.ZodArray) {
    const keep = declaredFields(schema.element);
    return keep === keepAll ? keepAll : (items) => (items as readonly unknown[]).map(keep);
  }
  if (schema instanceof z.ZodRecord) {
    const keep = declaredFields(schema.valueType);
    if (keep === keepAll) return keepAll;
    return (record) =>
      Object.fromEntries(Object.entries(record as Fields).map(([key, it]) => [key, keep(it)]));
  }
  if (schema instanceof z.ZodUnion)
    return (value) => {
      const option = optionOf(schema, value);
      return option && declaredFields(option)(value);
    };
  return keepAll;
}

/**
 * Copies only the fields that a schema declares. Unlike `parse` it checks no value: an odd name in a file
 * must not cost the whole answer.
 */
export const declaredFields: (schema: z.core.$ZodType) => Keep = memoize((schema: z.core.$ZodType) => {
  const keep = keeperOf(schema);
  return keep === keepAll
    ? keepAll
    : (value) => (value === null || value === undefined ? value : keep(value));
});
