import { incident, timeline, timelineDetail, timelineFilter } from '@taintmap/core/schemas';
import * as z from 'zod';
import type { RouteTable } from '../route.ts';

const time = z.coerce.number().int().min(0).max(8e15).optional();

export const timelineRoutes = {
  'GET /sources/:source/timeline': {
    scope: 'namespaces',
    summary: 'Who changed which taint, when, and what it deleted',
    query: timelineFilter.extend({
      routine: z
        .stringbool()
        .optional()
        .describe('List the churn of conditions and autoscalers too. The default with `key`'),
      from: time.describe('Milliseconds since the epoch'),
      to: time.describe('Now, unless given'),
      seconds: z.coerce
        .number()
        .int()
        .min(1)
        .max(1e9)
        .default(3600)
        .describe('The length of the period, without `from`'),
      offset: z.coerce.number().int().min(0).default(0),
      limit: z.coerce.number().int().min(1).max(500).default(50),
    }),
    response: timeline,
  },
  'GET /sources/:source/timeline/incidents': {
    scope: 'namespaces',
    summary: 'The changes that deleted pods in the last hour, newest first. Those of conditions are left out',
    response: z.object({ incidents: z.array(incident) }),
  },
  'GET /sources/:source/timeline/entry': {
    scope: 'namespaces',
    summary: 'One entry of the timeline, with its nodes, its deleted pods and the edits that would revert it',
    query: z.object({ id: z.string().min(1).max(64) }),
    response: timelineDetail,
  },
} as const satisfies RouteTable;
