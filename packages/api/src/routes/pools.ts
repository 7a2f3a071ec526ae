import * as z from 'zod';
import { firstOf, impact } from '../impact.ts';
import { capacity, ownership, poolName, poolTaint, search } from '../ownership.ts';
import { change, question } from '../plan.ts';
import type { Infer, RouteTable } from '../route.ts';
import { taint } from '../schemas.ts';

const poolId = z.string().min(1).max(2048);

const poolSummary = poolName
  .extend({
    declared: z
      .boolean()
      .describe('Its taints were read from its definition, and not inferred from its nodes'),
    taints: z.array(poolTaint),
    startupTaints: z.array(poolTaint),
    capacity,
    drifted: firstOf(
      z.object({ node: z.string(), missing: z.array(taint), extra: z.array(taint), staged: z.boolean() }),
    ),
    ownership,
  })
  .meta({ id: 'Pool' });

const propagation = z
  .enum(['Always', 'OnInitialization'])
  .default('Always')
  .describe('For taints added to a Cluster API object');

const poolChange = z.object({ id: poolId, changes: z.array(change).min(1).max(200), propagation });

const ownerChange = z
  .object({
    pool: poolName,
    changes: z.array(change),
    generated: z.discriminatedUnion('type', [
      z.object({
        type: z.literal('command'),
        target: z.string(),
        command: z.string(),
        check: z
          .string()
          .optional()
          .describe("Shows the pool's real taints, where the command replaces an inferred list"),
        taints: z.array(poolTaint).describe("The pool's taints afterwards"),
        warnings: z.array(z.string()),
        notes: z.array(z.string()),
      }),
      z.object({ type: z.literal('unavailable'), reason: z.string() }),
    ]),
    nodes: z.number().describe('How many nodes the pool has'),
  })
  .meta({ id: 'OwnerChange' });

export type PoolSummary = Infer<typeof poolSummary>;
export type OwnerChange = Infer<typeof ownerChange>;

export const poolRoutes = {
  'POST /sources/:source/pools': {
    summary: 'Every pool, with those that have no nodes, and the nodes that have drifted from each',
    body: question.extend(search),
    response: firstOf(poolSummary).extend({ nodesWithoutPool: z.number() }),
  },
  'POST /sources/:source/pools/detail': {
    summary: 'One pool. Null when there is no such pool',
    body: question.extend({ id: poolId }),
    response: z.object({ detail: poolSummary.nullable() }),
  },
  'POST /sources/:source/pools/owner-change': {
    summary: "The command that makes these changes in a pool's definition. It changes nothing",
    body: poolChange,
    response: ownerChange,
  },
  'POST /sources/:source/pools/preview': {
    summary: "What these changes would do if the pool's owner made them on every node of the pool",
    body: poolChange.omit({ propagation: true }),
    response: impact,
  },
  'POST /sources/:source/pools/owner-changes': {
    summary: "For each pool, the command that would make a plan's changes last. It changes nothing",
    body: question.extend({ propagation, limit: z.number().int().min(1).max(500).default(10) }),
    response: firstOf(ownerChange),
  },
} as const satisfies RouteTable;
