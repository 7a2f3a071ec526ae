import { diff, name } from '@taintmap/core/schemas';
import * as z from 'zod';
import type { RouteTable } from '../route.ts';

export const compare = name.describe(
  'The ID of the source that is the new side. An upload of manifests is laid over this source',
);

export const diffRoutes = {
  'POST /sources/:source/diff': {
    scope: 'administrator',
    long: true,
    summary: 'What another source, or an upload of manifests, changes in this one. It sends no dry run',
    body: z.object({
      compare,
      limit: z.number().int().min(1).max(5000).default(100).describe('The most items in each list'),
    }),
    response: diff,
  },
} as const satisfies RouteTable;
