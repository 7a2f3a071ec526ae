import type { View } from '../../cluster/view.ts';
import { taintId } from '../../model/taints/identity.ts';
import { isEffect } from '../../model/taints/validation.ts';
import { poolOf, poolTitle, type Pool } from '../../providers/pools/index.ts';
import { nodeChangesOf, type TaintAction } from '../../simulation/plan/node-changes.ts';
import type { Change, Plan } from '../../simulation/plan/plan.ts';

function needsOwner(
  { action, taint, durability: { reverted, nextNode, owner } }: TaintAction,
  pool: Pool,
): boolean {
  // Clearing a start-up taint from one node is no reason for the next node to start without it.
  if (action === 'remove' && pool.startupTaints.some((each) => taintId(each) === taintId(taint)))
    return false;
  return reverted ? owner === poolTitle(pool) : nextNode !== undefined && nextNode !== 'same';
}

/** For each pool, the plan's changes that last only if its owner makes them too. */
export function changesForOwners(view: View, plan: Plan): Map<Pool, Change[]> {
  const byPool = new Map<Pool, Map<string, Change>>();
  for (const { before, actions } of nodeChangesOf(view, plan).changes) {
    const pool = poolOf(view, before);
    for (const step of actions) {
      const { key, value, effect } = step.taint;
      if (!pool || !isEffect(effect) || !needsOwner(step, pool)) continue;
      const change: Change =
        step.action === 'add'
          ? { type: 'add', taint: { key, ...(value && { value }), effect } }
          : { type: 'remove', key, effect };
      byPool.set(pool, (byPool.get(pool) ?? new Map()).set(taintId(step.taint), change));
    }
  }
  return new Map([...byPool].map(([pool, changes]) => [pool, [...changes.values()]]));
}
