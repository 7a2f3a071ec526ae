import type { Infer } from '@taintmap/core/schemas';
import * as z from 'zod';

export const problem = z
  .object({ code: z.string(), message: z.string(), next: z.string().describe('What to do about it') })
  .meta({ id: 'Problem' });

/** The body of every failed request. */
export const failure = z.object({ error: problem });

export type Problem = Infer<typeof problem>;
