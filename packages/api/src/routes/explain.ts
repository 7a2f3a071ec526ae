import * as z from 'zod';
import { change, question } from '../plan.ts';
import type { Infer, RouteTable } from '../route.ts';
import { name, objectRef, toleration } from '../schemas.ts';

const state = z
  .enum(['unschedulable', 'schedulable', 'gated', 'bound', 'invalid', 'unknown'])
  .describe('`invalid`: the API would refuse the pod');

const cause = z.object({
  type: z.string().describe('Such as `taint`, `resources`, `volume`, `gated`, `image` or `fits`'),
  title: z.string(),
});

const newNodeStatus = z.enum(['coming', 'possible', 'at-limit', 'no-pool-matches', 'unknown']);

const nodeList = z
  .object({ count: z.number(), names: z.array(z.string()).describe('The first of them, sorted') })
  .meta({ id: 'NodeNames' });

const pendingLine = z
  .object({
    subject: objectRef.describe('The first pod, or the workload if it has none: the one to ask about'),
    workload: objectRef,
    pods: z.number(),
    since: z.number().optional().describe('When the oldest was created, in milliseconds since the epoch'),
    state,
    summary: z.string(),
    newNode: newNodeStatus.optional(),
    changedByPlan: z.boolean(),
  })
  .meta({ id: 'PendingLine' });

const pending = z.object({
  revision: z.number(),
  now: z.number(),
  namespaces: z.array(z.string()).describe('Those in which something waits, before any filter'),
  causes: z
    .array(
      cause.extend({
        pods: z.number(),
        workloads: z.number().describe('How many lines pass the filters'),
        lines: z.array(pendingLine).describe('One for each workload, largest first'),
      }),
    )
    .describe('What the scheduler cannot place comes first'),
  others: z.array(objectRef).describe('With `text`, the first other workloads and pods whose names hold it'),
  notChecked: z.array(z.string()).describe('Why the list may be incomplete'),
});

const fix = z
  .object({
    summary: z.string(),
    nodesGained: nodeList,
    recreate: z.boolean().describe('The pod must be made again for it to take effect'),
    lastResort: z.boolean().describe('It puts the pod on the control plane'),
    costs: z.array(z.string()),
    notes: z.array(z.string()),
    yaml: z.string().optional().describe("The workload's changed fields, as they are afterwards"),
    commands: z.array(z.string()),
    nodeEdits: z.array(z.object({ nodes: z.array(z.string()), changes: z.array(change) })),
  })
  .meta({ id: 'Fix' });

const explanation = objectRef
  .extend({
    revision: z.number(),
    workload: objectRef,
    state,
    cause,
    summary: z.string(),
    node: z.string().optional().describe('The node that it is bound to'),
    withoutPlan: z.string().optional().describe('The summary without the plan, where that differs'),
    nodeCount: z.number(),
    feasibleNodes: nodeList,
    predictedMessage: z.string().nullable(),
    schedulerMessage: z
      .object({
        message: z.string().describe('Word for word'),
        ageSeconds: z.number().optional(),
        outdated: z.boolean().describe('The cluster has changed since. A plan does not count'),
      })
      .optional(),
    funnel: z.array(
      z.object({ filter: z.string(), label: z.string(), removed: z.number(), left: z.number() }),
    ),
    blockedGroups: z.number(),
    blocked: z
      .array(
        z.object({
          nodes: nodeList,
          blockers: z.array(z.object({ filter: z.string(), label: z.string(), detail: z.string() })),
        }),
      )
      .describe('The first groups, nearest first'),
    newNode: z.object({ status: newNodeStatus, pools: z.array(z.string()), detail: z.string() }).optional(),
    tolerations: z.array(z.object({ toleration, addedBy: z.string().optional() })),
    fixes: z.array(fix).describe('Best first'),
    advice: z.array(z.string()),
    notChecked: z.array(z.string()),
  })
  .meta({ id: 'Explanation' });

export type Pending = Infer<typeof pending>;
export type PendingLine = Infer<typeof pendingLine>;
export type Explanation = Infer<typeof explanation>;
export type Fix = Infer<typeof fix>;
export type NodeNames = Infer<typeof nodeList>;

export const explainRoutes = {
  'POST /sources/:source/pending': {
    summary: 'Pending pods, and workloads that lack their pods, grouped by cause',
    body: question.extend({
      text: z.string().max(512).optional().describe("Found in a line's names, its cause or its summary"),
      namespace: name.optional(),
      cause: z.string().max(1024).optional().describe("One cause's title"),
      offset: z.int().min(0).default(0).describe('In each cause'),
      limit: z.int().min(0).max(500).default(10).describe('In each cause'),
    }),
    response: pending,
  },
  'POST /sources/:source/explain': {
    summary:
      'Where a pod could run, and why not elsewhere. For a workload: a Pending pod, or else a new replica',
    body: question.extend(objectRef.shape),
    response: explanation,
  },
} as const satisfies RouteTable;
