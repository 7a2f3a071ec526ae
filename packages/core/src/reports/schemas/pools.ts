import * as z from 'zod';
import { firstOf, objectRef, taint, type Infer } from './basics.ts';
import { change } from './edit.ts';

export const lasting = z.object({
  owner: z.string().optional().describe('Who manages the taint, where that is known'),
  reverted: z.boolean().describe('A controller undoes the change on the same node'),
  nextNode: z
    .enum(['same', 'missing', 'returns', 'other-value'])
    .optional()
    .describe("How the pool's next node compares"),
  propagation: z.string().optional(),
  detail: z.string(),
});

export const poolTaint = taint
  .extend({
    propagation: z.string().optional().describe('Only in Cluster API'),
    inferred: z.boolean().optional().describe("No definition was read: most of the pool's nodes have it"),
  })
  .meta({ id: 'PoolTaint' });

export const poolName = z.object({
  id: z.string(),
  type: z.enum(['karpenter', 'eks', 'gke', 'aks', 'cluster-api', 'label']),
  kind: z.string(),
  name: z.string(),
});

export const ownership = z
  .object({
    chain: z
      .array(
        objectRef.extend({
          read: z.boolean().describe('False when it is only named by the object below it'),
          path: z.string().optional(),
          taints: z.array(poolTaint),
          decides: z.boolean().describe('Its list is the one that counts'),
        }),
      )
      .describe('Top-most owner last'),
    notes: z.array(z.string()),
  })
  .meta({ id: 'Ownership' });

export const capacity = z
  .object({
    nodes: z.number(),
    pods: z.number(),
    allocatable: z
      .record(z.string(), z.number())
      .describe('Summed: cpu in millicores, the rest in whole units'),
  })
  .meta({ id: 'Capacity' });

export const poolSummary = poolName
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

export const ownerChange = z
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

export type PoolName = Infer<typeof poolName>;
export type Durability = Infer<typeof lasting>;
export type PoolTaint = Infer<typeof poolTaint>;
export type Ownership = Infer<typeof ownership>;
export type Capacity = Infer<typeof capacity>;
