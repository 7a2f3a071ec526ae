import * as z from 'zod';
import { hidden, type Infer } from './basics.ts';

const podName = z.object({ namespace: z.string(), name: z.string() });

export const ranking = z
  .array(
    z.object({
      node: z.string(),
      score: z.number(),
      plugins: z
        .record(z.string(), z.number())
        .describe('Normalised and weighted, as the scheduler logs them'),
    }),
  )
  .describe('Best first. Only for a named pod with two or more feasible nodes');

export const preemption = z
  .object({
    candidates: z
      .array(
        z.object({
          node: z.string(),
          victims: z.array(podName),
          hidden: hidden.describe('More victims, of namespaces that you may not see'),
          budgetViolations: z.number(),
        }),
      )
      .describe("The nodes on which it would fit once the victims are gone, the scheduler's choice first"),
    chosen: z.string().optional(),
    detail: z.string().describe('What it will preempt, or why it cannot'),
  })
  .describe('Only for a named pod with no feasible node');

export const displaced = z
  .object({ victim: z.string(), node: z.string().optional(), by: podName.optional(), detail: z.string() })
  .describe('Where an event shows that a pod of its controller was preempted as this one was made');

export type Ranking = Infer<typeof ranking>;
export type PreemptionAnswer = Infer<typeof preemption>;
export type Displaced = Infer<typeof displaced>;
