import { cure, drainPreview, name, whatIf, whatIfAction } from '@taintmap/core/schemas';
import * as z from 'zod';
import { plan, question } from '../plan.ts';
import type { RouteTable } from '../route.ts';

const nodes = z.array(name).min(1).max(20_000);
const limit = z.number().int().min(1).max(5000).default(100).describe('The most items in each list');

const scenario = question.extend({
  action: whatIfAction,
  nodes,
  retiring: z.string().max(2048).optional().describe('The ID of a pool that is to make no more nodes'),
});

const sought = z.object({ cure: cure.nullable().describe('Null where nothing is short, or no node helps') });

export const whatIfRoutes = {
  'POST /sources/:source/what-if': {
    scope: 'namespaces',
    long: true,
    summary: 'What would follow if these nodes were drained or lost. It changes nothing',
    body: scenario.extend({ limit }),
    response: whatIf,
  },
  'POST /sources/:source/what-if/cure': {
    scope: 'namespaces',
    long: true,
    summary: 'How many more nodes of which pool would keep every workload whole through that',
    body: scenario,
    response: sought,
  },
  'POST /sources/:source/plan/cure': {
    scope: 'namespaces',
    summary: 'How many more nodes of which pool would keep every workload whole through a plan',
    body: z.object({ plan }),
    response: sought,
  },
  'POST /sources/:source/plan/drain': {
    scope: 'namespaces',
    long: true,
    summary: 'What kubectl drain would do to these nodes, and which budgets would hold it up',
    body: question.extend({ nodes, limit }),
    response: drainPreview,
  },
} as const satisfies RouteTable;
