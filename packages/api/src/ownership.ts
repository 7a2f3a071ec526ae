import * as z from 'zod';
import type { Infer } from './route.ts';
import { objectRef, taint } from './schemas.ts';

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

/** A search and a range of its results. */
export const search = {
  text: z.string().max(1024).optional(),
  offset: z.number().int().min(0).default(0),
  limit: z.number().int().min(1).max(500).default(100),
};

export type Durability = Infer<typeof lasting>;
export type PoolTaint = Infer<typeof poolTaint>;
export type Ownership = Infer<typeof ownership>;
export type Capacity = Infer<typeof capacity>;
