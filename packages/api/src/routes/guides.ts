import * as z from 'zod';
import { firstOf } from '../impact.ts';
import { edit, question } from '../plan.ts';
import type { RouteTable } from '../route.ts';
import { name, objectRef, taint, toleration } from '../schemas.ts';

const search = question.extend({ text: z.string().max(512).default('').describe('A part of the name') });
const nodes = z.number().describe('How many nodes');
const command = z.string().optional();

export const guideRoutes = {
  'POST /sources/:source/plan/suggestions': {
    summary: 'What the edit form completes: keys, values, columns, pools and labels. The commonest of each',
    body: question,
    response: z.object({
      keys: z.array(
        z.object({ key: z.string(), nodes, values: z.array(z.string()), meaning: z.string().optional() }),
      ),
      groups: z.array(z.object({ id: z.string(), taints: z.array(taint), nodes })),
      pools: z.array(z.object({ id: z.string(), name: z.string(), nodes })),
      labels: z.array(z.object({ label: z.string(), nodes })),
    }),
  },
  'POST /sources/:source/plan/nodes': {
    summary: 'Nodes to choose by hand',
    body: search,
    response: firstOf(
      z.object({ name: z.string(), pool: z.string().optional(), taints: z.number(), pods: z.number() }),
    ),
  },
  'POST /sources/:source/guides/workloads': {
    summary: 'Workloads that nodes can be dedicated to',
    body: search,
    response: firstOf(objectRef),
  },
  'POST /sources/:source/guides/dedicate': {
    summary: 'The label, toleration, selector and taint that give nodes to one workload. It changes nothing',
    body: question.extend({
      nodes: z.array(name).min(1).max(20_000),
      workload: objectRef,
      key: name,
      value: z.string().max(512),
    }),
    response: z.object({
      labelCommand: command.describe('Absent when the nodes have the label'),
      patchCommand: command.describe('Absent when the workload has the toleration and the selector'),
      edit,
      replicas: z
        .object({ wanted: z.number(), placed: z.number() })
        .describe('Placed together by simulation, 200 at most'),
      cautions: z.array(z.string()),
    }),
  },
  'POST /sources/:source/guides/control-plane': {
    summary: 'The steps from the master taint to the control-plane taint. It changes nothing',
    body: question,
    response: z.object({
      nodes: z.array(z.string()).describe('Those with the old taint'),
      leftUntainted: z.array(z.string()).describe('Control-plane nodes with neither taint, which stay so'),
      workloads: firstOf(z.object({ workload: objectRef, tolerations: z.array(toleration), command })),
      edits: z.array(edit),
    }),
  },
} as const satisfies RouteTable;
