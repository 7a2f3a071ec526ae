import { kubernetesRelease, type Infer } from '@taintmap/core/schemas';
import * as z from 'zod';
import type { RouteTable } from '../route.ts';
import { problem } from '../schemas.ts';

const freshness = z.discriminatedUnion('state', [
  z.object({ state: z.literal('loading') }),
  z.object({ state: z.literal('live') }),
  z.object({ state: z.literal('fixed'), asOf: z.number().optional() }),
  z.object({ state: z.literal('stale'), since: z.number(), problem }),
  z.object({ state: z.literal('failed'), problem }),
]);

const sourceSummary = z.object({
  id: z.string().describe('The ID in /sources/ID'),
  type: z.enum(['live', 'files', 'demo']),
  name: z.string(),
});

const sourceStatus = sourceSummary
  .extend({
    server: z.string().optional(),
    cluster: z
      .string()
      .optional()
      .describe('The identity that a plan for this source must carry, once it is known'),
    user: z.string().optional(),
    namespaces: z
      .array(z.string())
      .optional()
      .describe('Those that you may see, where that is not all. `counts` then has only their pods'),
    kubernetes: kubernetesRelease,
    revision: z.number(),
    now: z.number().describe('Milliseconds since the epoch: the clock, or the newest time in the files'),
    ready: z.boolean(),
    freshness,
    edit: z.object({ allowed: z.boolean(), reason: z.string().optional() }),
    notices: z.array(z.string()),
    counts: z.object({
      nodes: z.number(),
      pods: z.number(),
      pending: z.number(),
      starting: z
        .number()
        .describe(
          'Those of `pending` that have a node, report no trouble and began to start under five minutes ago',
        ),
    }),
  })
  .meta({ id: 'SourceStatus' });

export type SourceSummary = Infer<typeof sourceSummary>;
export type SourceStatus = Infer<typeof sourceStatus>;

export const statusRoutes = {
  'GET /status': {
    scope: 'namespaces',
    summary: 'The source that the server started with',
    response: sourceStatus,
  },
  'GET /sources': {
    scope: 'cluster',
    summary: 'The sources that may be opened',
    response: z.object({
      version: z.string(),
      initial: z.string().describe('The ID of the source that the server started with'),
      uploads: z.boolean().describe('Whether files may be uploaded'),
      sources: z.array(sourceSummary),
    }),
  },
  'GET /sources/:source/status': {
    scope: 'namespaces',
    summary: 'One source, which this opens if need be',
    response: sourceStatus,
  },
  'GET /changes': {
    scope: 'namespaces',
    summary:
      'The status of each open source: at once, at most four times a second as it changes, and as a heartbeat',
    response: sourceStatus,
    stream: true,
  },
} as const satisfies RouteTable;
