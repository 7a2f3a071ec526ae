import * as z from 'zod';
import type { FilterName } from '../../kubernetes/scheduler/blocker.ts';
import type { CauseType } from '../../placement/cause.ts';
import { objectRef, strings, toleration, type Infer } from './basics.ts';
import { nodeEdit } from './edit.ts';
import { displaced, preemption, ranking } from './placement.ts';

export const state = z
  .enum(['unschedulable', 'schedulable', 'gated', 'bound', 'invalid', 'failing', 'unknown'])
  .describe('`invalid`: the API would refuse the pod');

// Causes and filters are added from release to release, so to a client they are any text.
const causeType = z
  .string()
  .describe('Such as `taint`, `resources`, `volume`, `gated`, `image` or `fits`') as z.ZodType<CauseType>;
const filter = z.string() as z.ZodType<FilterName>;

export const cause = z.object({ type: causeType, title: z.string() });

export const newNodeStatus = z.enum([
  'coming',
  'possible',
  'launch-failed',
  'at-limit',
  'no-pool-matches',
  'unknown',
]);

const patch = z.object({
  kind: z.string(),
  namespace: z.string().optional().describe('Absent for a node'),
  name: z.string(),
  jsonPatch: z.array(
    z.object({
      op: z.enum(['add', 'remove', 'replace', 'test']),
      path: z.string(),
      value: z.unknown().optional(),
    }),
  ),
});

const rollout = z.object({
  outcome: z.enum(['completes', 'waits-for-nodes', 'stalls', 'refused', 'unknown']),
  replicas: z.number().describe('The pods that it wants'),
  ready: z.number().describe('Those of them that become ready'),
  detail: z.string().describe('The same in words, with what stops the rest'),
});

const fix = z.object({
  summary: z.string(),
  nodesGained: strings.describe('With the fix, the feasible nodes are the former ones and exactly these'),
  rollout: rollout
    .omit({ detail: true })
    .extend({ placed: z.number().describe('How many more pods run than now') })
    .optional()
    .describe('How the workload ends up once the commands are run. Absent where only one pod was checked'),
  recreate: z.boolean().describe('The pod must be made again for it to take effect'),
  lastResort: z.boolean().describe('It puts the pod on the control plane'),
  costs: strings,
  notes: strings.describe('Where and how to make the change, so that it takes effect and lasts'),
  patches: z.array(patch),
  yaml: z.string().optional().describe("The workload's changed fields, as they are afterwards"),
  commands: strings,
  nodeEdits: z.array(nodeEdit),
});

const schedulerMessage = z.object({
  message: z.string().describe('Word for word'),
  ageSeconds: z
    .number()
    .optional()
    .describe('Since the scheduler last said it or, where no event tells, since it first refused the pod'),
  outdated: z.boolean().describe('The cluster has changed since. A plan does not count'),
});

/** One filter that rules out some of the nodes that the earlier ones left. */
const funnelStep = z.object({ filter, label: z.string(), removed: z.number(), left: z.number() });

const blocker = z.object({ filter, detail: z.string() });

/** Every blocker of these nodes, in the scheduler's order. */
const blockedNodes = z.object({ nodes: strings, blockers: z.array(blocker) });

/** The whole answer. A field that is added here reaches the API and the command line's JSON. */
const explanation = objectRef.extend({
  workload: objectRef.describe('The top owner, or the subject itself'),
  state,
  cause,
  summary: z.string(),
  details: strings.describe('What the summary leaves out, such as other blockers on the same nodes'),
  pods: z
    .object({ ready: z.number(), wanted: z.number() })
    .optional()
    .describe('For a workload that has pods'),
  node: z.string().optional().describe('The node that it is bound to'),
  check: z
    .enum(['pass', 'fail', 'unknown'])
    .describe(
      '`fail`: the API would refuse it, its rollout would stall, or no node and no known pool would take it',
    ),
  rollout: rollout.optional().describe('For a workload that files would deploy'),
  feasibleNodes: strings,
  predictedMessage: z.string().nullable(),
  schedulerMessage: schedulerMessage.optional(),
  funnel: z.array(funnelStep).optional(),
  blocked: z.array(blockedNodes).optional(),
  ranking: ranking.optional(),
  preemption: preemption.optional(),
  displaced: displaced.optional(),
  newNode: z
    .object({ status: newNodeStatus, pools: strings, detail: z.string() })
    .optional()
    .describe('Only where the cluster has an autoscaler and no node fits'),
  tolerations: z.array(z.object({ toleration, addedBy: z.string().optional() })),
  fixes: z.array(fix),
  advice: strings,
  notChecked: strings,
});

const nodeNames = z
  .object({ count: z.number(), names: strings.describe('The first of them, sorted') })
  .meta({ id: 'NodeNames' });

const fixReport = fix.omit({ patches: true }).extend({ nodesGained: nodeNames }).meta({ id: 'Fix' });

/** As the API sends it, with every list of nodes cut short. */
export const explanationReport = explanation
  .extend({
    revision: z.number(),
    withoutPlan: z.string().optional().describe('The summary without the plan, where that differs'),
    nodeCount: z.number(),
    feasibleNodes: nodeNames,
    funnel: z.array(funnelStep),
    candidateCount: z
      .number()
      .describe('Of `preemption.candidates`. That list and `ranking` hold the first 100'),
    blockedGroups: z.number(),
    blocked: z
      .array(z.object({ nodes: nodeNames, blockers: z.array(blocker.extend({ label: z.string() })) }))
      .describe('The first groups, nearest first'),
    fixes: z.array(fixReport).describe('Best first'),
  })
  .meta({ id: 'Explanation' });

/** As `explain -o json` prints it. */
export const explanationJson = explanation.omit({ tolerations: true }).extend({
  cause: causeType,
  funnel: z.array(funnelStep.omit({ label: true })).optional(),
  fixes: z.array(fix.omit({ lastResort: true, nodeEdits: true })),
});

export type Fix = Infer<typeof fix>;
export type SchedulerMessage = Infer<typeof schedulerMessage>;
export type FunnelStep = Infer<typeof funnelStep>;
export type BlockedNodes = Infer<typeof blockedNodes>;
export type Explanation = Infer<typeof explanation>;
export type NodeNames = Infer<typeof nodeNames>;
export type FixReport = Infer<typeof fixReport>;
export type ExplanationReport = Infer<typeof explanationReport>;
export type ExplanationJson = Infer<typeof explanationJson>;
