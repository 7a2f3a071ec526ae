import { refOf } from '../../model/object.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import {
  formatPath,
  nodeDrift,
  poolOwnership,
  poolsOf,
  type Ownership,
  type Pool,
} from '../../providers/pools/index.ts';
import type { Ownership as OwnershipView, PoolName, PoolSummary } from '../../reports/schemas/pools.ts';
import { capacityOf } from './capacity.ts';
import { firstItems, textFilter, type Listing, type Range } from './listing.ts';
import type { Staging } from './staging.ts';

const MOST_DRIFTED = 50;

export function poolName({ id, type, kind, name }: Pool): PoolName {
  return { id, type, kind, name };
}

export function describeOwnership({ chain, deciding, notes }: Ownership): OwnershipView {
  return {
    chain: chain.map((link) => ({
      ...refOf(link),
      read: link.object !== undefined,
      path: link.object && link.path && formatPath(link.path),
      taints: link.taints ?? [],
      decides: link === deciding,
    })),
    notes,
  };
}

export function poolSummary({ current, planned, changes }: Staging, pool: Pool): PoolSummary {
  const drifted = pool.nodes
    .flatMap((node) => nodeDrift(current, pool, planned.node(node.name) ?? node) ?? [])
    .map(({ node, missing, extra }) => ({ node: node.name, missing, extra, staged: changes.has(node.name) }));
  return {
    ...poolName(pool),
    declared: pool.declared,
    taints: pool.taints,
    startupTaints: pool.startupTaints,
    capacity: capacityOf(planned, pool.nodes),
    drifted: firstItems(drifted, MOST_DRIFTED),
    ownership: describeOwnership(poolOwnership(pool)),
  };
}

export function listPools(
  staging: Staging,
  { text, offset, limit }: Range & { readonly text?: string | undefined },
): Listing<PoolSummary> & { readonly nodesWithoutPool: number } {
  const matches = textFilter(text);
  const pools = poolsOf(staging.current);
  const found = pools.filter((pool) =>
    matches(() => [pool.name, pool.kind, ...pool.taints.map(formatTaint)]),
  );
  return {
    total: found.length,
    items: found.slice(offset, offset + limit).map((pool) => poolSummary(staging, pool)),
    nodesWithoutPool: pools.reduce((left, { nodes }) => left - nodes.length, staging.current.nodes.length),
  };
}
