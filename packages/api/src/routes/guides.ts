import {
  controlPlaneMove,
  dedication,
  firstOf,
  keySuggestion,
  labelSuggestion,
  name,
  objectRef,
  retirement,
  taint,
} from '@taintmap/core/schemas';
import * as z from 'zod';
import { question } from '../plan.ts';
import type { RouteTable } from '../route.ts';

const search = question.extend({ text: z.string().max(512).default('').describe('A part of the name') });
const nodes = z.number().describe('How many nodes');

export const guideRoutes = {
  'POST /sources/:source/plan/suggestions': {
    scope: 'cluster',
    summary:
      'What the edit form completes: keys, values, columns, pools, zones and labels. The commonest of each',
    body: question,
    response: z.object({
      keys: z.array(keySuggestion),
      groups: z.array(z.object({ id: z.string(), taints: z.array(taint), nodes })),
      pools: z.array(z.object({ id: z.string(), name: z.string(), nodes })),
      zones: z.array(z.object({ name: z.string(), nodes })),
      labels: z.array(labelSuggestion),
    }),
  },
  'POST /sources/:source/plan/nodes': {
    scope: 'cluster',
    summary: 'Nodes to choose by hand',
    body: search,
    response: firstOf(
      z.object({ name: z.string(), pool: z.string().optional(), taints: z.number(), pods: z.number() }),
    ),
  },
  'POST /sources/:source/guides/workloads': {
    scope: 'namespaces',
    summary: 'Workloads that nodes can be dedicated to',
    body: search,
    response: firstOf(objectRef),
  },
  'POST /sources/:source/guides/dedicate': {
    scope: 'namespaces',
    long: true,
    summary: 'The label, toleration, selector and taint that give nodes to one workload. It changes nothing',
    body: question.extend({
      nodes: z.array(name).min(1).max(20_000),
      workload: objectRef,
      key: name,
      value: z.string().max(512),
    }),
    response: dedication,
  },
  'POST /sources/:source/guides/control-plane': {
    scope: 'administrator',
    long: true,
    summary: 'The steps from the master taint to the control-plane taint. It changes nothing',
    body: question,
    response: controlPlaneMove,
  },
  'POST /sources/:source/guides/retire': {
    scope: 'administrator',
    long: true,
    summary: 'The steps that take a pool out of use for good. It changes nothing',
    body: z.object({ pool: z.string().min(1).max(2048).describe('Its ID') }),
    response: retirement,
  },
} as const satisfies RouteTable;
