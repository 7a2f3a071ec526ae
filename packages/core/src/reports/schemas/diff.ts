import * as z from 'zod';
import { firstOf, objectRef, strings, taint, type Infer } from './basics.ts';
import { outcomeJson } from './impact-json.ts';
import { impact, nodeChange, outcome } from './impact.ts';
import { check } from './what-if.ts';

const poolChange = z.object({
  name: z.string(),
  kind: z.string(),
  change: z.enum(['added', 'removed', 'changed']),
  before: z.array(taint),
  after: z.array(taint),
  detail: z.string().describe('How the change reaches its nodes'),
});

const isNew = z.boolean().describe('The old side does not have it');
const places = firstOf(z.string()).describe('Pools, or nodes that are in none');

export const diff = outcome
  .extend({
    type: z.enum(['laid-over', 'two-sources']),
    check: check.describe(
      '`fail`: a taint or preemption would delete a pod, or a workload is left with no place. `unknown`: so in some runs, or something could not be seen',
    ),
    pools: firstOf(poolChange),
    changes: firstOf(nodeChange).describe('Nodes that both sides have'),
    workloads: firstOf(z.object({ workload: objectRef, isNew, gains: places, loses: places })).describe(
      'Those that lose a place first',
    ),
    newlyAdmitted: impact.shape.newlyAdmitted,
  })
  .meta({ id: 'Diff' });

export const diffJson = outcomeJson.extend({
  pools: z.array(poolChange),
  changes: z.array(nodeChange),
  workloads: z.array(objectRef.extend({ isNew, gains: strings, loses: strings })),
  newlyAdmitted: z.array(objectRef),
});

export type PoolChange = Infer<typeof poolChange>;
export type DiffReport = Infer<typeof diff>;
export type DiffJson = Infer<typeof diffJson>;
