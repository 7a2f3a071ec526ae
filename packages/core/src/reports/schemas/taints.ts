import * as z from 'zod';
import { TAINT_CATEGORIES } from '../../providers/catalogue/known-taint.ts';
import { AGE_BASES } from '../../providers/catalogue/taint-age.ts';
import { effect, firstOf, firstShown, objectRef, taint, toleration, type Infer } from './basics.ts';
import { capacity, lasting, ownership, poolName } from './pools.ts';

const category = z.enum(TAINT_CATEGORIES);

export const knownTaint = z.object({
  key: z.string().describe('May start or end with *, which stands for any text'),
  value: z.string().optional(),
  effects: z.array(effect),
  category,
  meaning: z.string(),
  owner: z.string(),
  reverted: z.enum(['yes', 'no', 'depends', 'unknown']).describe('Whether a removal by hand is undone'),
  onRemoval: z.string(),
  remedy: z.string(),
  unverified: z.string().optional().describe('What no primary source has confirmed'),
});

const age = z
  .object({
    since: z.number().describe('Milliseconds since the epoch'),
    seconds: z.number(),
    basis: z.enum(AGE_BASES),
    isLowerBound: z.boolean().describe('The taint is at least this old'),
    manager: z
      .string()
      .optional()
      .describe("The program that added it or, with `last-write`, that last wrote the node's taints"),
  })
  .meta({ id: 'TaintAge' });

export const taintId = z
  .string()
  .min(1)
  .max(2048)
  .describe("kubectl's form, without the autoscaler's timestamps");

export const taintSummary = z.object({
  id: taintId,
  taint,
  category,
  known: knownTaint.optional(),
  capacity,
  nodesBefore: z.number().describe('How many nodes have it without the plan'),
  removal: firstOf(lasting.extend({ nodes: z.number() })).describe('What a removal would come to'),
  toleratedBy: z.object({ byKey: z.number(), byWildcard: z.number() }).describe('Counts of workloads'),
  age: age.optional().describe('On the node that has had it longest'),
});

const chip = z.object({
  taint,
  staged: z.enum(['added', 'removed']).optional(),
  lasting: lasting.describe('Of the staged addition, or else of a removal'),
  age: age.optional(),
});

export const nodeRow = z.object({
  name: z.string(),
  pool: poolName.optional(),
  ready: z.string().optional().describe('The status of its Ready condition'),
  troubles: z.array(z.string()).describe('Its other conditions that tell of trouble'),
  cordoned: z.boolean(),
  cordonStaged: z.boolean(),
  deleting: z.boolean(),
  drifted: z.boolean(),
  pods: z.number(),
  chips: z.array(chip),
});

const condition = z.object({
  type: z.string().optional(),
  status: z.string().optional(),
  lastTransitionTime: z.string().optional(),
  reason: z.string().optional(),
  message: z.string().optional(),
});

const podOnNode = z.object({
  namespace: z.string(),
  name: z.string(),
  workload: objectRef,
  verdict: z.enum(['evicted', 'blocked', 'timed', 'avoided', 'tolerated', 'untainted']),
  seconds: z.number().optional(),
});

export const taintDetail = taintSummary.extend({
  nodeNames: firstOf(z.string()),
  workloads: firstShown(objectRef.extend({ pods: z.number(), toleration })),
  allWorkloads: z.number(),
  agents: z
    .array(z.object({ detail: z.string(), removable: z.boolean(), nodes: z.number() }))
    .describe('For a start-up taint: the state of the agent that should clear it'),
});

export const nodeDetail = nodeRow.extend({
  labels: z.record(z.string(), z.string()),
  conditions: z.array(condition),
  capacity,
  missing: z.array(taint).describe("The pool's taints that it lacks"),
  ownership,
  podList: firstShown(podOnNode),
});

export type KnownTaint = Infer<typeof knownTaint>;
export type TaintAge = Infer<typeof age>;
export type TaintSummary = Infer<typeof taintSummary>;
export type TaintOnNode = Infer<typeof chip>;
export type TaintedNode = Infer<typeof nodeRow>;
export type TaintDetail = Infer<typeof taintDetail>;
export type NodeDetail = Infer<typeof nodeDetail>;
