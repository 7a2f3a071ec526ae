import { compareText } from '../../base/compare.ts';
import { groupsOf, type Group } from '../../base/grouping.ts';
import { shortHash } from '../../base/text/short-hash.ts';
import type { View } from '../../cluster/view.ts';
import type { Node } from '../../model/records.ts';
import { bareTaint, formatTaint } from '../../model/taints/identity.ts';
import { isControlPlaneNode } from '../../providers/catalogue/index.ts';
import { poolOf, poolsOf } from '../../providers/pools/pools.ts';
import { nameOfNodes } from './column-names.ts';
import type { ColumnGroup } from './columns.ts';
import { lastingTaintsOf } from './node-facts.ts';
import type { Views } from './spec.ts';

/** A pool whose nodes differ in more ways than this, as when each has a taint of its own, stays whole. */
const MOST_PARTS = 4;

const RANKS = { open: 0, reserved: 1, controlPlane: 2, odd: 3 } as const;

interface Placed {
  readonly group: ColumnGroup;
  readonly rank: number;
  /** Columns with one of these stand together. */
  readonly block: string;
  readonly order: string;
}

function taintText(view: View, node: Node): string {
  return lastingTaintsOf(view, node).map(formatTaint).join();
}

/** Sorts `pool-9` before `pool-10`. */
function naturalKey(name: string): string {
  return name.replaceAll(/\d+/g, (digits) => digits.padStart(12, '0'));
}

/** The place comes from the cluster as it is, so that staging a taint does not move the column. */
function place({ current }: Views, group: ColumnGroup, leader: Node, name: string, isOdd: boolean): Placed {
  const taints = taintText(current, leader);
  const purpose = isControlPlaneNode(leader) ? 'controlPlane' : taints ? 'reserved' : 'open';
  const rank = RANKS[isOdd ? 'odd' : purpose];
  return { group, rank, block: `${rank} ${taints}`, order: naturalKey(name) };
}

function placeNodes(views: Views, members: Group<Node>): Placed[] {
  const { current, planned } = views;
  const pool = poolOf(planned, members[0]);
  const split = groupsOf(members, (node) => lastingTaintsOf(planned, node));
  const parts = pool && split.length > MOST_PARTS ? [members] : split.toSorted((a, b) => b.length - a.length);
  // A node that only the plan sets apart stays beside the nodes that it is like now.
  const singles = groupsOf(members, (node) => lastingTaintsOf(current, node)).filter(
    ({ length }) => length === 1,
  );
  const alone = new Set(singles.flat());
  return parts.map((nodes, position) => {
    const hash = shortHash(taintText(planned, nodes[0]));
    const title = pool && position === 0 ? pool.name : nameOfNodes(planned, nodes);
    const isAlone = nodes.length === 1 && alone.has(nodes[0]);
    if (!pool) {
      const isOdd = isAlone && taintText(current, nodes[0]) !== '';
      return place(views, { id: `taints/${hash}`, title, nodes, choice: undefined }, nodes[0], title, isOdd);
    }
    const id = position === 0 ? `pool/${pool.id}` : `pool/${pool.id}/${hash}`;
    const choice = parts.length === 1 ? ({ by: 'pool', pool: pool.id } as const) : undefined;
    const leader = parts[0]?.[0] ?? nodes[0];
    return place(views, { id, title, nodes, choice }, leader, pool.name, position > 0 && isAlone);
  });
}

/** A pool that is scaled to zero is judged by the taints that its next node will have. */
function emptyPools(view: View): ColumnGroup[] {
  return poolsOf(view)
    .filter(({ nodes, declared }) => nodes.length === 0 && declared)
    .map(({ id, name, nodes, taints }) => ({
      id: `pool/${id}`,
      title: name,
      nodes,
      choice: { by: 'pool', pool: id },
      nextTaints: taints.map(bareTaint),
    }));
}

/**
 * Pools, split only where lasting taints differ. Open pools come first, then reserved ones, the control plane,
 * the single nodes that are unlike their pool, and last the pools that have no nodes.
 */
export function autoGroups(views: Views): ColumnGroup[] {
  const placed = groupsOf(views.planned.nodes, (node) => poolOf(views.planned, node) ?? 'no pool')
    .flatMap((members) => placeNodes(views, members))
    .toSorted((a, b) => a.rank - b.rank || compareText(a.order, b.order));
  const filled = groupsOf(placed, ({ block }) => block).flatMap((block) => block.map(({ group }) => group));
  return [...filled, ...emptyPools(views.planned)];
}
