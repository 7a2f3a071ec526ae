import * as z from 'zod';
import type { Infer } from './route.ts';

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

export const problem = z
  .object({ code: z.string(), message: z.string(), next: z.string().describe('What to do about it') })
  .meta({ id: 'Problem' });

/** The body of every failed request. */
export const failure = z.object({ error: problem });

export type Problem = Infer<typeof problem>;
