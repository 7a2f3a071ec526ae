import { name } from '@taintmap/core/schemas';
import * as z from 'zod';
import type { RouteTable } from '../route.ts';

export const fileRoutes = {
  'POST /uploads': {
    scope: 'token',
    summary: 'Reads a dump, manifests or an archive of them into a new source, held in memory',
    query: z.object({ name: name.default('upload').describe('What to call the file') }),
    rawBody: true,
    response: z.object({
      id: z.string().describe('The ID in /sources/ID'),
      name: z.string(),
      notices: z.array(z.string()).describe('What was read and what was skipped'),
    }),
  },
  'DELETE /uploads/:id': {
    scope: 'token',
    summary: 'Forgets an upload',
    response: z.object({}),
  },
  'GET /sources/:source/snapshot': {
    scope: 'namespaces',
    summary: 'A Kubernetes List with only the fields that scheduling needs',
    download: 'application/json',
    response: z.string(),
  },
} as const satisfies RouteTable;
