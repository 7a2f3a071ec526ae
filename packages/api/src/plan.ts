import { edit, name } from '@taintmap/core/schemas';
import * as z from 'zod';

export const plan = z
  .object({
    version: z.literal(1),
    cluster: z.string().max(1024),
    edits: z.array(edit).max(20_000),
    undoes: name.optional().describe('The history entry that this plan reverses'),
    retries: name.optional().describe('The history entry that this plan completes'),
  })
  .meta({ id: 'Plan' });

/** The start of every question's body. With a plan, the answer is about the cluster as it would be. */
export const question = z.object({ plan: plan.optional() });
