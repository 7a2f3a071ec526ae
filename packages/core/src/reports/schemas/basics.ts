import * as z from 'zod';

/** Both sides treat what crosses the wire as read-only. */
export type Frozen<T> = T extends object ? { readonly [K in keyof T]: Frozen<T[K]> } : T;

export type Infer<S extends z.ZodType> = Frozen<z.output<S>>;

export const name = z.string().min(1).max(512);

export const effect = z.enum(['NoSchedule', 'PreferNoSchedule', 'NoExecute']);

export const taint = z
  .object({
    key: z.string(),
    value: z.string().optional(),
    effect: z.string(),
    timeAdded: z.string().optional(),
  })
  .meta({ id: 'Taint' });

export const toleration = z
  .object({
    key: z.string().optional(),
    operator: z.string().optional(),
    value: z.string().optional(),
    effect: z.string().optional(),
    tolerationSeconds: z.number().optional(),
  })
  .meta({ id: 'Toleration' });

export const objectRef = z
  .object({ kind: name, namespace: z.string().max(512), name })
  .meta({ id: 'ObjectRef' });

/** The first items of a list that may be long. */
export function firstOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ total: z.ZodNumber; items: z.ZodArray<Item> }> {
  return z.object({ total: z.number(), items: z.array(item) });
}

export const hidden = z.number().optional().describe('How many are of namespaces that you may not see');

/** The first items of a list whose total also counts those of other teams. */
export function firstShown<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ total: z.ZodNumber; items: z.ZodArray<Item>; hidden: typeof hidden }> {
  return firstOf(item).extend({ hidden });
}

export const strings = z.array(z.string());
