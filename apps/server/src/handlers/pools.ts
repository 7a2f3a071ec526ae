import type { OwnerChange, poolRoutes } from '@taintmap/api';
import { UserError, type View } from '@taintmap/core';
import { impactOf } from '@taintmap/core/impact';
import { changesForOwners, listPools, poolName, poolSummary } from '@taintmap/core/inventory';
import { assertValidPlan, type Change } from '@taintmap/core/plan';
import { poolsOf, type Pool, type Propagation } from '@taintmap/core/pools';
import { ownerChange, redefinitionOf } from '@taintmap/core/owner-change';
import { impactReportOf } from '@taintmap/core/reports';
import type { CallContext, Handlers } from '../handler.ts';
import { stagingFor } from './taints.ts';

const PREVIEW_LIMIT = 50;

function findPool(view: View, id: string): Pool | undefined {
  return poolsOf(view).find((pool) => pool.id === id);
}

export function requirePool(view: View, id: string): Pool {
  const pool = findPool(view, id);
  if (!pool)
    throw new UserError('not-found', `There is no pool ${id}.`, 'Choose one from the list of pools.');
  return pool;
}

function assertValidChanges(changes: readonly Change[]): void {
  assertValidPlan({ version: 1, cluster: '', edits: [{ nodes: [], changes }] });
}

function generate(
  { source, settings }: CallContext,
  pool: Pool,
  changes: readonly Change[],
  propagation: Propagation,
): OwnerChange {
  assertValidChanges(changes);
  const { type, destination } = source.status();
  const managementContext = type === 'live' ? settings.managementContext : undefined;
  const generated = ownerChange({ pool, changes, propagation, destination, managementContext });
  return { pool: poolName(pool), changes, generated, nodes: pool.nodes.length };
}

export const poolHandlers: Handlers<typeof poolRoutes> = {
  'POST /sources/:source/pools': async (call) => listPools(await stagingFor(call), call.body),

  'POST /sources/:source/pools/detail': async (call) => {
    const pool = findPool(call.view(), call.body.id);
    return { detail: pool ? poolSummary(await stagingFor(call), pool) : null };
  },

  'POST /sources/:source/pools/owner-change': (call) => {
    const { id, changes, propagation } = call.body;
    return generate(call, requirePool(call.view(), id), changes, propagation);
  },

  'POST /sources/:source/pools/preview': async ({ view, ask, body: { id, changes } }) => {
    const pool = requirePool(view(), id);
    assertValidChanges(changes);
    const impact = await ask(impactOf(view(), undefined, { pools: [redefinitionOf(pool, changes)] }));
    const report = await ask(impactReportOf(impact, PREVIEW_LIMIT, undefined));
    // The change is the owner's to make, so no command for the nodes is offered.
    return { ...report, unchanged: pool.nodes.length - report.changes.total, commands: [] };
  },

  'POST /sources/:source/pools/owner-changes': (call) => {
    const { plan, propagation, limit } = call.body;
    const pools = plan ? [...changesForOwners(call.view(), plan)] : [];
    return {
      total: pools.length,
      items: pools.slice(0, limit).map(([pool, changes]) => generate(call, pool, changes, propagation)),
    };
  },
};
