import * as z from 'zod';
import { objectRef, type Infer } from './basics.ts';
import { cause, newNodeStatus, state } from './explanation.ts';

const pendingLine = z
  .object({
    subject: objectRef.describe('The first pod, or the workload if it has none: the one to ask about'),
    workload: objectRef,
    pods: z.number(),
    since: z.number().optional().describe('When the oldest was created, in milliseconds since the epoch'),
    state,
    summary: z.string(),
    newNode: newNodeStatus.optional(),
    changedByPlan: z.boolean(),
  })
  .meta({ id: 'PendingLine' });

export const pending = z.object({
  revision: z.number(),
  now: z.number(),
  namespaces: z.array(z.string()).describe('Those in which something waits, before any filter'),
  causes: z
    .array(
      cause.extend({
        pods: z.number(),
        workloads: z.number().describe('How many lines pass the filters'),
        lines: z.array(pendingLine).describe('One for each workload, largest first'),
      }),
    )
    .describe('What the scheduler cannot place comes first'),
  others: z
    .array(objectRef)
    .describe(
      'With `text`, the first other workloads and pods whose names hold it. Without, for someone who sees only some namespaces, their first 200 other workloads',
    ),
  notChecked: z.array(z.string()).describe('Why the list may be incomplete'),
});

export type Pending = Infer<typeof pending>;
export type PendingLine = Infer<typeof pendingLine>;
