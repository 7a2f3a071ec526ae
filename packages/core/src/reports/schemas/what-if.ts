import * as z from 'zod';
import { firstOf, firstShown, objectRef, strings, type Infer } from './basics.ts';
import { fates, outcome, planWarning } from './impact.ts';

export const whatIfAction = z.enum(['drain', 'lose']);

export const check = z
  .enum(['pass', 'fail', 'unknown'])
  .describe(
    '`fail`: in every run a workload is stranded, a pod is preempted or the drain cannot finish. `unknown`: so in some runs, or not every pod or budget can be seen',
  );

export const budget = z.object({
  budget: objectRef,
  pods: z.number(),
  allowed: z.number().describe('Disruptions allowed now'),
  outcome: z.enum(['allows', 'slows', 'blocks']),
  message: z.string(),
});

const drain = z.object({
  pods: z.number().describe('How many the drain evicts, or tries to'),
  held: z.number().describe('How many of those the Eviction API refuses to the end'),
  daemonPods: z.number().describe('DaemonSet and static pods, which stay'),
  budgets: firstShown(budget).describe('Worst first'),
  command: z.string(),
  flags: z
    .array(z.object({ flag: z.string(), reason: z.string() }))
    .describe('Flags that lose something, without which the drain stops. They are not in the command'),
});

export const whatIf = outcome
  .extend({ action: whatIfAction, nodes: firstOf(z.string()), check, drain: drain.optional() })
  .meta({ id: 'WhatIf' });

export const drainPreview = drain
  .extend({
    workloads: firstShown(
      z.object({
        workload: objectRef,
        pods: z.number(),
        fates,
        reason: z.string().optional().describe('Why a replacement has nowhere to go'),
      }),
    ),
    warnings: z.array(planWarning),
    notChecked: strings,
  })
  .meta({ id: 'DrainPreview' });

/** More nodes, added beforehand, with which the scenario was played again. */
export const cure = z
  .object({
    nodes: z.array(
      z.object({
        pool: z.string().optional(),
        like: z.string().describe('A node to copy, which says the size and the zone'),
        lost: z
          .boolean()
          .describe('That node is itself lost, so a copy is no help while its zone or pool is down'),
        count: z.number(),
      }),
    ),
    cured: z.array(objectRef).describe('The workloads that then stay whole in every run'),
    remaining: z.array(objectRef).describe('Those that are still short'),
  })
  .meta({ id: 'Cure' });

export type WhatIfReport = Infer<typeof whatIf>;
export type Drain = Infer<typeof drain>;
export type BudgetPreview = Infer<typeof budget>;
export type DrainPreview = Infer<typeof drainPreview>;
export type Cure = Infer<typeof cure>;
