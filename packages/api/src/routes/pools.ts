import { change, firstOf, impact, ownerChange, poolSummary } from '@taintmap/core/schemas';
import * as z from 'zod';
import { question } from '../plan.ts';
import type { RouteTable } from '../route.ts';
import { search } from '../search.ts';

const poolId = z.string().min(1).max(2048);

const propagation = z
  .enum(['Always', 'OnInitialization'])
  .default('Always')
  .describe('For taints added to a Cluster API object');

const poolChange = z.object({ id: poolId, changes: z.array(change).min(1).max(200), propagation });

export const poolRoutes = {
  'POST /sources/:source/pools': {
    scope: 'cluster',
    summary: 'Every pool, with those that have no nodes, and the nodes that have drifted from each',
    body: question.extend(search),
    response: firstOf(poolSummary).extend({ nodesWithoutPool: z.number() }),
  },
  'POST /sources/:source/pools/detail': {
    scope: 'cluster',
    summary: 'One pool. Null when there is no such pool',
    body: question.extend({ id: poolId }),
    response: z.object({ detail: poolSummary.nullable() }),
  },
  'POST /sources/:source/pools/owner-change': {
    scope: 'administrator',
    summary: "The command that makes these changes in a pool's definition. It changes nothing",
    body: poolChange,
    response: ownerChange,
  },
  'POST /sources/:source/pools/preview': {
    scope: 'administrator',
    long: true,
    summary: "What these changes would do if the pool's owner made them on every node of the pool",
    body: poolChange.omit({ propagation: true }),
    response: impact,
  },
  'POST /sources/:source/pools/owner-changes': {
    scope: 'administrator',
    summary: "For each pool, the command that would make a plan's changes last. It changes nothing",
    body: question.extend({ propagation, limit: z.number().int().min(1).max(500).default(10) }),
    response: firstOf(ownerChange),
  },
} as const satisfies RouteTable;
