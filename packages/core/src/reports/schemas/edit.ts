import * as z from 'zod';
import { effect, name } from './basics.ts';

const value = z.string().max(512);

export const change = z
  .discriminatedUnion('type', [
    z.object({
      type: z.literal('add'),
      taint: z.object({
        key: name,
        value: value.optional(),
        effect,
        timeAdded: z.iso.datetime({ offset: true }).optional(),
      }),
      ifValue: value
        .nullable()
        .optional()
        .describe('Only while the taint has this value or, with null, is absent'),
    }),
    z.object({
      type: z.literal('remove'),
      key: name,
      effect: effect.optional(),
      ifValue: value.optional().describe('Only while the taint has this value'),
    }),
    z.object({ type: z.literal('cordon') }),
    z.object({ type: z.literal('uncordon') }),
  ])
  .meta({ id: 'Change' });

export const nodeTarget = z.object({ name, uid: z.string().max(512) }).meta({ id: 'NodeTarget' });

export const edit = z
  .object({
    nodes: z.array(nodeTarget).max(20_000),
    chosenBy: z.string().max(1024).optional(),
    changes: z.array(change).min(1).max(200),
  })
  .meta({ id: 'Edit' });

/** Changes to nodes by name, which the page can stage. */
export const nodeEdit = z.object({ nodes: z.array(z.string()), changes: z.array(change) });
