import {
  deviceTaint,
  firstOf,
  knownTaint,
  name,
  nodeDetail,
  nodeRow,
  taintDetail,
  taintId,
  taintSummary,
  type Infer,
} from '@taintmap/core/schemas';
import * as z from 'zod';
import { question } from '../plan.ts';
import type { RouteTable } from '../route.ts';
import { search } from '../search.ts';

const nodeFilter = z.object({
  text: search.text,
  selector: z.string().max(4096).optional(),
  taint: taintId.optional(),
  pool: z.string().max(2048).optional().describe('Its ID'),
  state: z.enum(['tainted', 'untainted', 'unhealthy', 'cordoned', 'drifted', 'staged']).optional(),
});

export type TaintedNodeFilter = Infer<typeof nodeFilter>;

export const taintRoutes = {
  'POST /sources/:source/taints': {
    scope: 'cluster',
    summary: 'Every distinct taint, faults first',
    body: question.extend(search),
    response: firstOf(taintSummary),
  },
  'POST /sources/:source/taints/counts': {
    scope: 'cluster',
    summary: 'How many distinct taints, nodes, pools and device taints there are',
    body: question,
    response: z.object({
      taints: z.number(),
      nodes: z.number(),
      pools: z.number(),
      deviceTaints: z.number(),
    }),
  },
  'POST /sources/:source/taints/detail': {
    scope: 'namespaces',
    summary: 'One taint, with its nodes and the workloads that tolerate it. Null when no node has it',
    body: question.extend({ id: taintId }),
    response: z.object({
      detail: taintDetail.nullable(),
    }),
  },
  'POST /sources/:source/taints/catalogue': {
    scope: 'cluster',
    summary: "The well-known taints, with how many of this cluster's nodes have each",
    body: question,
    response: z.object({ entries: z.array(knownTaint.extend({ nodes: z.number() })) }),
  },
  'POST /sources/:source/taints/devices': {
    scope: 'namespaces',
    summary: 'The taints of devices, faults first',
    body: question.extend({
      nodes: z.array(name).max(5000).optional().describe('Only the devices that these can use'),
    }),
    response: firstOf(deviceTaint),
  },
  'POST /sources/:source/taints/nodes': {
    scope: 'cluster',
    summary: 'Nodes with their taints, and whether a change to each would last',
    body: question.extend({ ...search, ...nodeFilter.shape }),
    response: firstOf(nodeRow).extend({ offset: z.number() }),
  },
  'POST /sources/:source/taints/node-names': {
    scope: 'cluster',
    summary: 'The name of every node that a filter finds',
    body: question.extend(nodeFilter.shape),
    response: z.object({ names: z.array(z.string()) }),
  },
  'POST /sources/:source/taints/node': {
    scope: 'namespaces',
    summary: 'One node, with its pods and the chain to its top-most owner. Null when there is no such node',
    body: question.extend({ name }),
    response: z.object({
      detail: nodeDetail.nullable(),
    }),
  },
} as const satisfies RouteTable;
