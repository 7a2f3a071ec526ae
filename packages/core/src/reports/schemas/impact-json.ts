import * as z from 'zod';
import { objectRef, strings, type Infer } from './basics.ts';
import { newNodes, planWarning } from './impact.ts';
import { budget, check, cure, whatIfAction } from './what-if.ts';

const namespaced = z.object({ namespace: z.string(), name: z.string() });
const pod = namespaced.extend({ node: z.string() });
const workloads = z.array(objectRef);

/** What the command line prints of any scenario. No list is cut short. */
export const outcomeJson = z.object({
  check,
  evictions: z.array(pod.extend({ afterSeconds: z.number() })),
  preempted: z.array(pod.extend({ by: objectRef })),
  mayBePreempted: workloads,
  stranded: workloads,
  atRisk: workloads,
  waitingForPool: workloads,
  newNodes,
  warnings: z.array(planWarning.pick({ code: true, message: true })),
  notChecked: strings,
});

export const impactJson = outcomeJson.extend({
  alreadyCounting: z.array(pod),
  cancelled: z.array(pod),
  unblocked: z.array(namespaced),
  cannotReturn: z.array(pod),
  newlyAdmitted: workloads,
  needsConfirmation: z.boolean(),
});

export const whatIfJson = outcomeJson.extend({
  action: whatIfAction,
  nodes: strings,
  budgets: z.array(budget.omit({ budget: true }).extend(namespaced.shape)).optional(),
  cure: cure.optional(),
});

export type OutcomeJson = Infer<typeof outcomeJson>;
export type ImpactJson = Infer<typeof impactJson>;
export type WhatIfJson = Infer<typeof whatIfJson>;
