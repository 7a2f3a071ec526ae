import { firstOf, type Infer } from '@taintmap/core/schemas';
import * as z from 'zod';
import { plan } from '../plan.ts';
import type { RouteTable } from '../route.ts';
import { nodeResult } from './plan.ts';

const historySummary = z
  .object({
    id: z.string(),
    time: z.string(),
    cluster: z.string(),
    context: z.string(),
    server: z.string().optional().describe("The API server's address at the time"),
    user: z.string(),
    reason: z.string(),
    state: z.enum(['applied', 'partial', 'interrupted', 'undone', 'running']),
    summary: z.string(),
    undoes: z.string().optional(),
    undoneBy: z.string().optional(),
    retries: z.string().optional().describe('The edit that this one completes'),
    retriedBy: z.string().optional().describe('Its last retry'),
    nodes: z.object({
      planned: z.number(),
      changed: z.number(),
      remaining: z.number().describe('What a retry would try'),
    }),
    evictions: z.number().describe('How many pods the preview said that the changed nodes would lose'),
  })
  .meta({ id: 'HistorySummary' });

const sinceEdit = z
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

export type HistorySummary = Infer<typeof historySummary>;
export type SinceEdit = Infer<typeof sinceEdit>;

export const historyRoutes = {
  'GET /sources/:source/history': {
    scope: 'administrator',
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
    scope: 'administrator',
    summary: "One edit, with each node's result",
    response: historySummary.extend({
      results: z.array(nodeResult),
      cordoned: z
        .array(z.string())
        .describe('The nodes that it asked to have cordoned, including any that already were'),
    }),
  },
  'GET /sources/:source/history/:id/aftermath': {
    scope: 'administrator',
    summary: 'What has happened since an edit: taints put back, and evictions so far',
    response: sinceEdit,
  },
  'GET /sources/:source/history/:id/undo': {
    scope: 'administrator',
    summary: 'A plan that reverses an edit, or rolls back the part that was applied. It changes nothing',
    response: followUp,
  },
  'GET /sources/:source/history/:id/retry': {
    scope: 'administrator',
    summary: 'A plan for the nodes that an edit did not reach. It changes nothing',
    response: followUp,
  },
} as const satisfies RouteTable;
