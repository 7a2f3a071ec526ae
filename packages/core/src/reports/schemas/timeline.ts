import * as z from 'zod';
import { firstOf, objectRef, strings, taint, type Infer } from './basics.ts';
import { edit } from './edit.ts';

const time = z.number().describe('Milliseconds since the epoch');
const period = z.object({ from: time, to: time });
const text = z.string().max(512).optional();

export const timelineFilter = z.object({
  node: text,
  key: text,
  writer: text.describe('A manager, or the user of an edit'),
  workload: text.describe('Of a pod that was deleted, as NAMESPACE/NAME'),
  routine: z
    .boolean()
    .optional()
    .describe('List the churn of conditions and autoscalers too. The default with `key`'),
});

const entry = z
  .object({
    id: z.string(),
    time,
    end: time,
    source: z.enum(['watched', 'history', 'inferred']),
    isRoutine: z.boolean(),
    type: z
      .enum(['changed', 'written', 'joined', 'left', 'deletions'])
      .describe(
        '`written`: the taints were written, but how they changed is not known. `deletions`: of no known change',
      ),
    manager: z.string().optional().describe('The program that wrote. Absent where the cluster kept none'),
    edit: z.object({ id: z.string(), user: z.string(), reason: z.string() }).optional(),
    within: period
      .optional()
      .describe('It is all that differed after this gap, and the manager is the last writer'),
    added: z.array(taint),
    removed: z.array(taint),
    held: z
      .array(taint)
      .describe('For `written`, the taints that it left. For `deletions`, the one that caused them'),
    cordoned: z.boolean().optional().describe('The new state, where it changed'),
    nodes: z.object({ count: z.number(), names: strings }),
    pools: strings,
    evicted: z.number(),
    preempted: z.number(),
  })
  .meta({ id: 'TimelineEntry' });

const fate = z.object({
  state: z.enum(['whole', 'short', 'not-replaced', 'gone', 'unknown']),
  afterSeconds: z
    .number()
    .optional()
    .describe('How soon it was seen whole again. Without it, the state is as of now'),
  ready: z.number().optional(),
  wanted: z.number().optional(),
  pending: z.number().optional(),
});

const deletedPod = z.object({
  namespace: z.string(),
  name: z.string(),
  node: z.string().optional(),
  time,
  cause: z.enum(['taint', 'preemption']),
  taint: taint.optional(),
  by: objectRef.optional().describe('The workload that it was preempted for'),
});

const nodeState = z.object({ taints: z.array(taint), unschedulable: z.boolean() });

export const timelineDetail = entry.extend({
  states: z.array(z.object({ nodes: strings, before: nodeState, after: nodeState })),
  workloads: z
    .array(
      z.object({
        namespace: z.string(),
        workload: objectRef
          .optional()
          .describe('Absent where only an event is left, and the name tells no owner'),
        fate,
        pods: z.array(deletedPod),
      }),
    )
    .describe('Only those of your namespaces. `evicted` and `preempted` count all'),
  revert: z.array(edit).describe('What would put back all of it that still stands'),
});

export const incident = z.object({
  id: z.string().describe('Its entry'),
  time,
  writer: z.string().optional(),
  taint,
  workloads: z.array(z.object({ workload: objectRef, pods: z.number() })),
});

const lane = z.object({
  pool: z.string().optional(),
  nodes: z.number(),
  rows: firstOf(
    z.object({
      taint: taint.optional().describe('Absent for the cordon'),
      isChanged: z.boolean(),
      bars: z.array(period.extend({ nodes: z.number() })),
    }),
  ),
  marks: z.array(z.object({ time, entry: z.string(), deleted: z.number() })),
});

/** How far the answer can be trusted. */
const basis = z.object({
  watchedSince: time.optional().describe('Anything earlier is inferred'),
  gaps: z.array(period),
  eventsSince: time.optional().describe('The oldest event that the cluster held when it was last asked'),
  storage: z.enum(['disk', 'memory', 'none']),
  notChecked: strings,
});

export const timeline = basis.extend({
  ...period.shape,
  entries: firstOf(entry).describe('Newest first'),
  folded: z.number().describe('The routine changes to single nodes that were left out'),
  deleted: z.number(),
  earlier: time.optional().describe('Of the last entry before the period'),
  lanes: firstOf(lane),
  pending: z
    .array(z.object({ time, pods: z.number() }))
    .describe('How many pods waited for a node, from each time on'),
});

export type TimelineFilter = Infer<typeof timelineFilter>;
export type TimelineEntry = Infer<typeof entry>;
export type TimelineDetail = Infer<typeof timelineDetail>;
export type WorkloadFate = Infer<typeof fate>;
export type Lane = Infer<typeof lane>;
export type TimelineBasis = Infer<typeof basis>;
export type Timeline = Infer<typeof timeline>;
