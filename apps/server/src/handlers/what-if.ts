import type { BodyOf, whatIfRoutes } from '@taintmap/api';
import { UserError } from '@taintmap/core';
import { withPoolStopped } from '@taintmap/core/guides';
import { cureOf, impactOf, type Impact } from '@taintmap/core/impact';
import { assertValidPlan, chooseNodes } from '@taintmap/core/plan';
import { drainPreviewOf, whatIfOf, whatIfReportOf, type Asked } from '@taintmap/core/reports';
import type { Cure } from '@taintmap/core/schemas';
import type { CallContext, Handlers } from '../handler.ts';
import { requirePool } from './pools.ts';

type Scenario = BodyOf<(typeof whatIfRoutes)['POST /sources/:source/what-if/cure'], 'output'>;

async function play(
  { planned, ask }: CallContext,
  { plan, action, nodes: names, retiring }: Scenario,
): Promise<{ impact: Impact; asked: Asked }> {
  const cluster = await planned(plan);
  const view = retiring === undefined ? cluster : withPoolStopped(cluster, requirePool(cluster, retiring));
  const { nodes, missing } = chooseNodes(view, { by: 'names', names });
  if (missing.length > 0)
    throw new UserError('not-found', `There is no node ${missing[0]}.`, 'Choose the nodes again.');
  const asked = { action, nodes };
  return { asked, impact: await ask(impactOf(view, undefined, whatIfOf(asked))) };
}

async function seekCure({ ask }: CallContext, { simulation, view }: Impact): Promise<{ cure: Cure | null }> {
  return { cure: (simulation && (await ask(cureOf(simulation, view.audience)))) ?? null };
}

export const whatIfHandlers: Handlers<typeof whatIfRoutes> = {
  'POST /sources/:source/what-if': async (call) => {
    const { impact, asked } = await play(call, call.body);
    return call.ask(whatIfReportOf(impact, asked, call.body.limit, call.destination));
  },

  'POST /sources/:source/what-if/cure': async (call) => seekCure(call, (await play(call, call.body)).impact),

  'POST /sources/:source/plan/cure': async (call) => {
    assertValidPlan(call.body.plan);
    return seekCure(call, await call.ask(impactOf(call.view(), call.body.plan)));
  },

  'POST /sources/:source/plan/drain': async (call) => {
    const { impact, asked } = await play(call, { ...call.body, action: 'drain' });
    return call.ask(drainPreviewOf(impact, asked.nodes, call.body.limit, call.destination));
  },
};
