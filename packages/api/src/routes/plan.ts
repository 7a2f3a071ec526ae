import { z } from 'zod';
import { drainPreview, firstOf, impact, nodeChange } from '../impact.ts';
import { nodeTarget, plan, question } from '../plan.ts';
import type { Infer, RouteTable } from '../route.ts';
import { effect, name, taint } from '../schemas.ts';

const nodeChoice = z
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

const nodeResult = nodeChange
  .extend({
    uid: z.string(),
    status: z
      .enum(['changed', 'unchanged', 'gone', 'replaced', 'refused', 'failed', 'unknown', 'not-tried'])
      .describe('unknown: a write was sent and no answer came'),
    message: z.string().optional(),
  })
  .meta({ id: 'NodeResult' });

const applyEvent = z
  .discriminatedUnion('type', [
    z.object({ type: z.literal('checking'), done: z.number(), total: z.number() }),
    z.object({ type: z.literal('started'), id: z.string(), total: z.number(), oneAtATime: z.boolean() }),
    z.object({ type: z.literal('node'), result: nodeResult, done: z.number(), total: z.number() }),
    z.object({
      type: z.literal('finished'),
      id: z.string().nullable().describe('The history entry. Null when no write was begun'),
      outcome: z
        .enum(['applied', 'partial', 'refused', 'cancelled', 'preview-again'])
        .describe('refused: the dry run failed, and nothing changed'),
      message: z.string(),
      results: z.array(nodeResult),
    }),
  ])
  .meta({ id: 'ApplyEvent' });

const historySummary = z
  .object({
    id: z.string(),
    time: z.string(),
    cluster: z.string(),
    context: z.string(),
    user: z.string(),
    reason: z.string(),
    state: z.enum(['applied', 'partial', 'interrupted', 'undone', 'running']),
    summary: z.string(),
    undoes: z.string().optional(),
    undoneBy: z.string().optional(),
    nodes: z.object({
      planned: z.number(),
      changed: z.number(),
      remaining: z.number().describe('What a retry would try'),
    }),
    evictions: z.number().describe('How many pods the preview said that the changed nodes would lose'),
  })
  .meta({ id: 'HistorySummary' });

const aftermath = z
  .object({
    reverted: firstOf(z.object({ node: z.string(), message: z.string() })).describe(
      'Changes that no longer hold',
    ),
    evictions: z.object({
      gone: z.number(),
      terminating: z.number(),
      waiting: z.number(),
      spared: z.number().describe('Still running, and no taint threatens them any more'),
      pods: firstOf(
        z.object({
          namespace: z.string(),
          name: z.string(),
          node: z.string(),
          state: z.enum(['gone', 'terminating', 'waiting', 'spared']),
          due: z.number().describe('An estimate, in milliseconds since the epoch'),
        }),
      ),
    }),
  })
  .meta({ id: 'Aftermath' });

const followUp = z
  .object({ plan, notes: z.array(z.string()).describe('What the plan leaves as it is, and why') })
  .meta({ id: 'FollowUpPlan' });

const limit = z.number().int().min(1).max(5000).default(100).describe('The most items in each list');

export type NodeChoice = Infer<typeof nodeChoice>;
export type NodeResult = Infer<typeof nodeResult>;
export type ApplyEvent = Infer<typeof applyEvent>;
export type HistorySummary = Infer<typeof historySummary>;
export type Aftermath = Infer<typeof aftermath>;

export const planRoutes = {
  'POST /sources/:source/plan/targets': {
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
    summary: 'Everything that a plan would do',
    body: z.object({ plan, limit }),
    response: impact,
  },
  'POST /sources/:source/plan/drain': {
    summary: 'What kubectl drain would do to these nodes, and which budgets would hold it up',
    body: question.extend({ nodes: z.array(name).min(1).max(20_000), limit }),
    response: drainPreview,
  },
  'POST /sources/:source/plan/apply': {
    summary:
      'Applies a plan and streams its progress. Closing the request cancels it after the writes under way',
    body: z.object({
      plan,
      reason: z.string().max(2000).optional(),
      confirmed: z
        .object({
          context: z.string().max(1024).describe("The source's name, as the user typed it"),
          workloads: z
            .array(z.string().max(2048))
            .max(200_000)
            .describe("The preview's confirmation.workloads"),
        })
        .optional(),
    }),
    response: applyEvent,
    stream: true,
  },
  'POST /sources/:source/plan/cancel': {
    summary:
      "Stops this source's running Apply after the writes under way. Its stream still reports every node",
    body: z.object({ id: name.describe('From the started event') }),
    response: z.object({ cancelled: z.boolean() }),
  },
  'GET /sources/:source/history': {
    summary: 'The edits to this cluster, newest first',
    query: z.object({
      offset: z.coerce.number().int().min(0).default(0),
      limit: z.coerce.number().int().min(1).max(500).default(50),
    }),
    response: z.object({
      total: z.number(),
      edits: z.array(historySummary),
      damaged: z.array(z.object({ file: z.string(), message: z.string() })),
    }),
  },
  'GET /sources/:source/history/:id': {
    summary: "One edit, with each node's result",
    response: historySummary.extend({ results: z.array(nodeResult) }),
  },
  'GET /sources/:source/history/:id/aftermath': {
    summary: 'What has happened since an edit: taints put back, and evictions so far',
    response: aftermath,
  },
  'GET /sources/:source/history/:id/undo': {
    summary: 'A plan that reverses an edit, or rolls back the part that was applied. It changes nothing',
    response: followUp,
  },
  'GET /sources/:source/history/:id/retry': {
    summary: 'A plan for the nodes that an edit did not reach. It changes nothing',
    response: followUp,
  },
} as const satisfies RouteTable;
