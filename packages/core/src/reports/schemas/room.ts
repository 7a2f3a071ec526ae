import * as z from 'zod';
import { firstOf, type Infer } from './basics.ts';

const share = z
  .number()
  .describe("Requests as a percentage of what is allocatable, of the pool's `resource`");

const bar = z.object({
  node: z.string().describe('The first of its nodes'),
  nodes: z.number().describe('In a large pool, nodes that are about as full share a bar'),
  before: share,
  after: share,
  podsOut: z.number(),
  podsIn: z.number(),
});

const poolRoom = z.object({
  pool: z.string().optional().describe('Absent for the nodes that are in no pool'),
  resource: z.string().describe('The one that is scarcest afterwards'),
  before: share,
  after: share.optional().describe('On the nodes that stay in use. Absent where none does'),
  groups: z.array(
    z.object({
      change: z
        .enum(['lost', 'drained', 'edited', 'pods', 'none'])
        .describe('`pods`: the node stays as it is, and pods come or go'),
      nodes: z.number(),
      bars: z.array(bar).describe('Fullest first'),
    }),
  ),
});

const place = z.object({
  name: z.string().describe('A node, or else the pool of several. Empty for nodes in no pool'),
  nodes: z.number(),
});

const flow = z.object({
  from: place.optional().describe('Absent for pods that are Pending now'),
  to: place.optional().describe('Absent for pods that find no node'),
  pods: z.number(),
});

export const room = z
  .object({
    pools: firstOf(poolRoom).describe(
      'Those in which anything changes. Those of the chosen nodes come first, then the fullest',
    ),
    flows: firstOf(flow).describe('Where the pods go in the run that is shown, largest first'),
  })
  .meta({ id: 'Room' });

export type Room = Infer<typeof room>;
export type PoolRoom = Infer<typeof poolRoom>;
export type Flow = Infer<typeof flow>;
