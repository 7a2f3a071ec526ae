import * as z from 'zod';
import { firstOf, firstShown, objectRef, taint, type Infer } from './basics.ts';
import { change } from './edit.ts';
import { room } from './room.ts';

const names = firstOf(z.string());

export const nodeChange = z
  .object({
    node: z.string(),
    before: z.array(taint),
    after: z.array(taint),
    cordoned: z.boolean().optional().describe('The new state, where it changes'),
  })
  .meta({ id: 'NodeChange' });

const namedPod = z.object({ name: z.string(), node: z.string() });
const timedPod = namedPod.extend({ afterSeconds: z.number() });

const replacement = {
  fate: z.enum(['placed', 'waits-for-pool', 'stranded', 'at-risk', 'not-recreated', 'returns', 'unknown']),
  to: z.string().optional().describe('The node that the simulation gave its replacement'),
};

export const fates = z
  .object({
    placed: z.number(),
    'waits-for-pool': z.number(),
    stranded: z.number(),
    'at-risk': z.number().describe('With no node in the run that is shown, and with one in others'),
    'not-recreated': z.number().describe('No controller, or a DaemonSet that now leaves the node out'),
    returns: z.number().describe('Made again on the same node: a DaemonSet, static or pinned pod'),
    unknown: z.number(),
  })
  .describe('What becomes of the evicted pods');

const preemptedWorkload = z.object({
  workload: objectRef,
  replicas: z.number(),
  certain: z.boolean().describe('It loses pods in this way in every run'),
  by: z.array(objectRef).describe('The workloads whose pods take the room'),
  pods: firstOf(namedPod.extend({ by: objectRef, ...replacement })),
  fates,
});

const evictedWorkload = z.object({
  workload: objectRef,
  replicas: z.number().describe('All its pods, evicted or not'),
  timeline: z.array(z.object({ afterSeconds: z.number(), pods: z.number() })),
  pods: firstOf(
    timedPod.extend({
      taint: taint.optional().describe('Absent for a pod that a drain evicts, or that is lost with its node'),
      ...replacement,
    }),
  ),
  fates,
});

const unplacedWorkload = z.object({
  workload: objectRef,
  pods: z.number(),
  when: z
    .enum(['evicted', 'pending', 'on-restart', 'rollout'])
    .describe(
      'Replacements of evicted pods; Pending pods that fit until now; running pods, once they restart; or, in a diff, the new pods of a rollout',
    ),
  reason: z.string(),
  pools: z.array(z.string()).describe('The pools that could grow for it'),
});

const podsOfWorkload = z.object({
  workload: objectRef,
  pods: firstOf(namedPod),
});

const timers = z.object({
  pods: z.number(),
  workloads: firstShown(z.object({ workload: objectRef, pods: firstOf(timedPod) })),
});

export const planWarning = z
  .object({
    code: z.enum([
      'force-detach',
      'guard-removed',
      'budget-bypassed',
      'not-recreated',
      'spread-domain-lost',
      'local-data',
      'do-not-disrupt',
      'eviction-loop',
      'daemonset-gap',
      'will-be-reverted',
      'not-in-pool',
    ]),
    message: z.string(),
    objects: firstShown(objectRef),
    more: z
      .array(z.string())
      .optional()
      .describe('The messages of the first like warnings, folded into this one'),
  })
  .meta({ id: 'PlanWarning' });

const changePreview = z.object({
  change,
  nodes: z.number().describe('How many nodes it alters'),
  replaces: z.array(taint).describe('Taints whose value it overwrites'),
  replacesOn: z.number().describe('On how many of its nodes it overwrites a value'),
  lasts: z.enum(['yes', 'until-replaced', 'reverted']).describe('The worst case among its nodes'),
  detail: z.string(),
});

export const newNodes = z
  .array(z.object({ pool: z.string(), count: z.number() }))
  .describe('About how many nodes each pool would add for the pods that wait, within its limits');

/** What any scenario costs: a plan, or a drain or a loss of nodes. */
export const outcome = z.object({
  revision: z.number(),
  settled: z
    .boolean()
    .describe('If false, only the deletions by taints are known, and nothing of what follows'),
  evictions: z.object({
    pods: z.number(),
    timeline: z.array(z.object({ afterSeconds: z.number(), pods: z.number(), workloads: z.number() })),
    workloads: firstShown(evictedWorkload).describe('Stranded first, then soonest'),
  }),
  preempted: z
    .object({
      pods: z.number(),
      workloads: firstShown(preemptedWorkload),
      certain: z
        .boolean()
        .optional()
        .describe('Only where some are hidden: whether any workload loses pods in this way in every run'),
    })
    .describe(
      'Pods that the scheduler then deletes to make room, in the run that is shown. They are not in `evictions`',
    ),
  mayBePreempted: firstShown(objectRef).describe('Workloads that lose pods to preemption only in other runs'),
  stranded: firstShown(unplacedWorkload).describe('Short in every run'),
  atRisk: firstShown(unplacedWorkload).describe('Short in some runs'),
  waitingForPool: firstShown(unplacedWorkload),
  newNodes,
  room: room.optional().describe('Absent where no pod moves'),
  warnings: firstOf(planWarning).describe('Gravest first'),
  notChecked: z.array(z.string()),
});

export const impact = outcome
  .extend({
    changes: firstOf(nodeChange),
    unchanged: z.number().describe('Nodes that are already as the plan wants them'),
    skipped: firstOf(z.object({ node: z.string(), why: z.enum(['gone', 'replaced']), message: z.string() })),
    edits: z.array(z.object({ changes: z.array(changePreview) })).describe('One for each edit, in order'),
    alreadyCounting: timers.describe('Running timers, which keep their deadlines. The seconds are estimates'),
    cancelled: timers.describe(
      'Running timers that the plan ends. The seconds are estimates of what was left',
    ),
    unblocked: z
      .object({ pods: z.number(), workloads: firstShown(podsOfWorkload) })
      .describe('Pending pods that would now fit, placed together'),
    cannotReturn: z
      .object({ pods: z.number(), workloads: firstShown(podsOfWorkload) })
      .describe('Pods that keep running and could not come back to their node'),
    newlyAdmitted: firstShown(
      z.object({ workload: objectRef, nodes: names, keptOutBy: z.array(taint) }),
    ).describe('Workloads that could newly enter nodes that were reserved'),
    confirmation: z.object({
      required: z.boolean(),
      reasons: z.array(
        z.object({
          code: z.enum([
            'evicts',
            'preempts',
            'strands',
            'at-risk',
            'force-detach',
            'guard-removed',
            'unseen-pods',
          ]),
          message: z.string(),
        }),
      ),
      workloads: z.array(z.string()).describe('Every workload that loses a pod. Send it back with Apply'),
    }),
    commands: z.array(z.string()).describe('The same plan for kubectl, quoted for a POSIX shell'),
  })
  .meta({ id: 'Impact' });

export type NamedPod = Infer<typeof namedPod>;
export type TimedPod = Infer<typeof timedPod>;
export type EvictedWorkload = Infer<typeof evictedWorkload>;
export type UnplacedWorkload = Infer<typeof unplacedWorkload>;
export type PlanWarning = Infer<typeof planWarning>;
export type ChangePreview = Infer<typeof changePreview>;
export type Outcome = Infer<typeof outcome>;
export type ImpactReport = Infer<typeof impact>;
