import { compareText } from '../../base/compare.ts';
import { sameValue } from '../../base/same-value.ts';
import type { View } from '../../cluster/view.ts';
import { formatTaint, taintId } from '../../model/taints/identity.ts';
import { decidingLink, isMachinePool } from '../../providers/pools/cluster-api/chain.ts';
import type { Pool, PoolTaint } from '../../providers/pools/pool.ts';
import { poolsOf } from '../../providers/pools/pools.ts';
import type { Redefinition } from '../../providers/pools/redefined.ts';

/** One pool on both sides. A side that lacks it is absent. */
export interface PoolPair {
  readonly name: string;
  readonly before: Pool | undefined;
  readonly after: Pool | undefined;
  /** Where its definition was read, and has other taints. */
  readonly redefinition: Redefinition | undefined;
}

function textsOf(taints: readonly PoolTaint[]): string[] {
  return taints.map((taint) => `${formatTaint(taint)} ${taint.propagation}`).toSorted();
}

/** Undefined where no object that could hold the list was read. */
function machineTaintsOf({ chain }: Pool): readonly PoolTaint[] | undefined {
  const link = isMachinePool(chain) ? undefined : decidingLink(chain);
  return link && (link.taints ?? []);
}

function redefinitionOf(pool: Pool, after: Pool): Redefinition | undefined {
  if (after.type !== 'cluster-api') {
    const isChanged = after.declared && !sameValue(textsOf(pool.taints), textsOf(after.taints));
    return isChanged ? { pool, taints: after.taints, nodes: 'replaced' } : undefined;
  }
  const former = machineTaintsOf(pool) ?? pool.taints.filter(({ propagation }) => propagation);
  const listed = machineTaintsOf(after);
  if (!listed || sameValue(textsOf(former), textsOf(listed))) return undefined;
  // The pool's other taints come from its bootstrap configuration.
  const ids = new Set([...former, ...listed].map(taintId));
  const others = pool.taints.filter((taint) => !ids.has(taintId(taint)));
  return { pool, taints: [...others, ...listed], nodes: 'in-place' };
}

/** Matched by name, and sorted by it. Of namesakes, those of one type and namespace go together. */
export function poolPairsOf(before: View, after: View): PoolPair[] {
  const unmatched = new Map(poolsOf(before).map((pool) => [pool.id, pool]));
  const ids = new Set(poolsOf(after).map(({ id }) => id));
  const pairs = poolsOf(after).map((pool): PoolPair => {
    const { id, name } = pool;
    const former =
      unmatched.get(id) ?? [...unmatched.values()].find((each) => each.name === name && !ids.has(each.id));
    if (former) unmatched.delete(former.id);
    return { name, before: former, after: pool, redefinition: former && redefinitionOf(former, pool) };
  });
  for (const pool of unmatched.values())
    pairs.push({ name: pool.name, before: pool, after: undefined, redefinition: undefined });
  return pairs.toSorted((a, b) => compareText(a.name, b.name));
}
