import { name, objectRef, taint, toleration } from '@taintmap/core/schemas';
import * as z from 'zod';
import type { RouteTable } from '../route.ts';

const labels = z.record(z.string(), z.string());
const resources = z
  .record(z.string(), z.number())
  .describe('CPU in millicores, all else in whole units or bytes');
const created = z.number().optional().describe('Milliseconds since the epoch');

const node = z
  .object({
    name: z.string(),
    uid: z.string(),
    created,
    labels,
    taints: z.array(taint),
    unschedulable: z.boolean(),
    allocatable: resources.optional(),
    conditions: z.array(z.object({ type: z.string().optional(), status: z.string().optional() })),
    pods: z.number(),
  })
  .meta({ id: 'ListedNode' });

const pod = z
  .object({
    namespace: z.string(),
    name: z.string(),
    uid: z.string(),
    created,
    labels,
    workload: objectRef,
    nodeName: z.string().optional(),
    phase: z.string().optional(),
    ready: z.boolean(),
    tolerations: z.array(toleration),
    nodeSelector: labels.optional(),
    requests: resources,
  })
  .meta({ id: 'ListedPod' });

const paging = z.object({
  limit: z.coerce.number().int().min(1).max(5000).default(500),
  continue: z.string().max(2048).optional().describe('The `continue` of the page before'),
  labelSelector: z.string().max(4096).optional().describe("In kubectl's syntax"),
});

const page = z.object({
  revision: z.number(),
  total: z.number().describe('How many match, on all pages'),
  continue: z.string().optional().describe('Absent on the last page'),
});

export const objectRoutes = {
  'GET /sources/:source/nodes': {
    scope: 'cluster',
    summary: 'Nodes by name, a page at a time',
    query: paging,
    response: page.extend({ items: z.array(node) }),
  },
  'GET /sources/:source/pods': {
    scope: 'namespaces',
    summary: 'Unfinished pods by namespace and name, a page at a time',
    query: paging.extend({ namespace: name.optional(), node: name.optional() }),
    response: page.extend({ items: z.array(pod) }),
  },
} as const satisfies RouteTable;
