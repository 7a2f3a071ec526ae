import { explanationReport, name, objectRef, pending } from '@taintmap/core/schemas';
import * as z from 'zod';
import { question } from '../plan.ts';
import type { RouteTable } from '../route.ts';

export const explainRoutes = {
  'POST /sources/:source/pending': {
    scope: 'namespaces',
    summary: 'Pending pods, and workloads that lack their pods, grouped by cause',
    body: question.extend({
      text: z.string().max(512).optional().describe("Found in a line's names, its cause or its summary"),
      namespace: name.optional(),
      cause: z.string().max(1024).optional().describe("One cause's title"),
      offset: z.int().min(0).default(0).describe('In each cause'),
      limit: z.int().min(0).max(500).default(10).describe('In each cause'),
    }),
    response: pending,
  },
  'POST /sources/:source/explain': {
    scope: 'namespaces',
    summary:
      'Where a pod could run, and why not elsewhere. For a workload: a Pending pod, or else a new replica',
    body: question.extend(objectRef.shape),
    response: explanationReport,
  },
} as const satisfies RouteTable;
