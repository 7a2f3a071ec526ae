import { findings, name, severity } from '@taintmap/core/schemas';
import * as z from 'zod';
import { question } from '../plan.ts';
import type { RouteTable } from '../route.ts';

export const findingRoutes = {
  'POST /sources/:source/findings': {
    scope: 'namespaces',
    summary: 'What is wrong with taints and tolerations',
    body: question.extend({
      severity: severity.optional(),
      rule: name.optional(),
      text: z
        .string()
        .max(512)
        .optional()
        .describe("Found in a finding's rule, its message or an object's name"),
      offset: z.int().min(0).default(0),
      limit: z.int().min(0).max(500).default(50),
    }),
    response: findings,
  },
} as const satisfies RouteTable;
