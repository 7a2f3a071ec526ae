import { effect, impact, name, nodeChange, nodeTarget, taint, type Infer } from '@taintmap/core/schemas';
import * as z from 'zod';
import { plan, question } from '../plan.ts';
import type { RouteTable } from '../route.ts';

export const nodeChoice = z
  .discriminatedUnion('by', [
    z.object({ by: z.literal('names'), names: z.array(name).min(1).max(20_000) }),
    z.object({ by: z.literal('group'), id: name }),
    z.object({ by: z.literal('pool'), pool: name.describe('Its ID or its name') }),
    z.object({ by: z.literal('selector'), selector: z.string().trim().min(1).max(4096) }),
    z.object({
      by: z.literal('taint'),
      key: name,
      value: z.string().max(512).optional(),
      effect: effect.optional(),
    }),
    z.object({ by: z.literal('all') }),
  ])
  .meta({ id: 'NodeChoice' });

export const nodeResult = nodeChange
  .extend({
    uid: z.string(),
    status: z
      .enum(['changed', 'unchanged', 'gone', 'replaced', 'refused', 'failed', 'unknown', 'not-tried'])
      .describe('unknown: a write was sent and no answer came'),
    message: z.string().optional(),
  })
  .meta({ id: 'NodeResult' });

const finished = z.object({
  type: z.literal('finished'),
  id: z.string().nullable().describe('The history entry. Null when no write was begun'),
  outcome: z
    .enum(['applied', 'partial', 'refused', 'cancelled', 'preview-again'])
    .describe('refused: the dry run failed, and nothing changed'),
  message: z.string(),
  results: z.array(nodeResult),
});

const applyEvent = z
  .discriminatedUnion('type', [
    z.object({ type: z.literal('checking'), done: z.number(), total: z.number() }),
    z.object({ type: z.literal('started'), id: z.string(), total: z.number(), oneAtATime: z.boolean() }),
    z.object({ type: z.literal('node'), result: nodeResult, done: z.number(), total: z.number() }),
    finished,
  ])
  .meta({ id: 'ApplyEvent' });

const limit = z.number().int().min(1).max(5000).default(100).describe('The most items in each list');

export type NodeChoice = Infer<typeof nodeChoice>;
export type NodeResult = Infer<typeof nodeResult>;
export type ApplyEvent = Infer<typeof applyEvent>;

export const planRoutes = {
  'POST /sources/:source/plan/targets': {
    scope: 'cluster',
    summary: 'The nodes that a choice stands for, ready for an edit',
    body: question.extend({ choice: nodeChoice }),
    response: z.object({
      nodes: z.array(nodeTarget),
      chosenBy: z.string(),
      missing: z.array(z.string()).describe('Names that no node has'),
      taints: z.array(z.object({ taint, nodes: z.number() })).describe('What those nodes carry'),
    }),
  },
  'POST /sources/:source/plan/impact': {
    scope: 'namespaces',
    summary: 'Everything that a plan would do',
    body: z.object({
      plan,
      limit,
      settle: z.boolean().default(true).describe('If false, only whom the taints delete, which is quick'),
    }),
    response: impact,
  },
  'POST /sources/:source/plan/apply': {
    scope: 'token',
    summary:
      'Applies a plan and streams its progress. Closing the request cancels it after the writes under way',
    body: z.object({
      plan,
      reason: z.string().max(2000).optional(),
      key: name
        .optional()
        .describe('A random text that is new for each Apply. plan/cancel and plan/outcome take it'),
      confirmed: z
        .object({
          context: z.string().max(1024).describe("The source's name, as the user typed it"),
          workloads: z
            .array(z.string().max(2048))
            .max(200_000)
            .describe("The preview's confirmation.workloads"),
          pods: z
            .number()
            .int()
            .min(0)
            .optional()
            .describe(
              "The preview's evictions.pods plus preempted.pods. By default, the count when the request arrives",
            ),
        })
        .optional(),
    }),
    response: applyEvent,
    stream: true,
  },
  'POST /sources/:source/plan/cancel': {
    scope: 'token',
    summary:
      "Stops this source's running Apply after the writes under way. Its stream still reports every node",
    body: z.object({ id: name.describe("From the started event, or the Apply's key") }),
    response: z.object({ cancelled: z.boolean() }),
  },
  'POST /sources/:source/plan/outcome': {
    scope: 'token',
    summary:
      'How an Apply ended, from the history. It waits for one that is running, and cancels one that has not arrived yet',
    body: z.object({ key: name }),
    response: finished,
  },
} as const satisfies RouteTable;
