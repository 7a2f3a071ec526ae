import type { OwnerChange, poolRoutes } from '@taintmap/api';
import { UserError, validateTaint, type View } from '@taintmap/core';
import { changesForOwners, listPools, poolName, poolSummary } from '@taintmap/core/inventory';
import { intentsOf, type Change } from '@taintmap/core/plan';
import { ownerChange, poolsOf, type Pool, type Propagation } from '@taintmap/core/pools';
import type { CallContext, Handlers } from '../handler.ts';
import { stagingFor } from './taints.ts';

function findPool(view: View, id: string): Pool | undefined {
  return poolsOf(view).find((pool) => pool.id === id);
}

function generate(
  { source, settings }: CallContext,
  pool: Pool,
  changes: readonly Change[],
  propagation: Propagation,
): OwnerChange {
  const [refusal] = changes.flatMap((change) => (change.type === 'add' ? validateTaint(change.taint) : []));
  if (refusal)
    throw new UserError('invalid-input', `This is not a valid taint: ${refusal.message}.`, refusal.fix);
  const { type, name } = source.status();
  const contexts = type === 'live' ? { context: name, managementContext: settings.managementContext } : {};
  return { pool: poolName(pool), changes, ...ownerChange({ pool, changes, propagation, ...contexts }) };
}

export const poolHandlers: Handlers<typeof poolRoutes> = {
  'POST /sources/:source/pools': (call) => listPools(stagingFor(call), call.body),
  'POST /sources/:source/pools/detail': (call) => {
    const pool = findPool(call.view(), call.body.id);
    return { detail: pool ? poolSummary(stagingFor(call), pool) : null };
  },
  'POST /sources/:source/pools/owner-change': (call) => {
    const { id, changes, propagation } = call.body;
    const pool = findPool(call.view(), id);
    if (!pool)
      throw new UserError('not-found', `There is no pool ${id}.`, 'Choose one from the list of pools.');
    return generate(call, pool, changes, propagation);
  },
  'POST /sources/:source/pools/owner-changes': (call) => {
    const { plan, propagation, limit } = call.body;
    const pools = [...changesForOwners(call.view(), intentsOf(plan))];
    return {
      total: pools.length,
      items: pools.slice(0, limit).map(([pool, changes]) => generate(call, pool, changes, propagation)),
    };
  },
};
