import { groupsOf } from '../../base/grouping.ts';
import { memoize } from '../../base/memoize.ts';
import type { Node } from '../../model/records.ts';

const FEWEST = 100;

/** The scheduler stops looking once this many nodes fit: half of a small cluster, down to 5% of a large one. */
export function nodesToFind(nodeCount: number): number {
  const percentage = Math.max(5, 50 - Math.floor(nodeCount / 125));
  return Math.max(FEWEST, Math.floor((nodeCount * percentage) / 100));
}

/** Preemption stops looking at this many candidates, of the nodes on which it might help. */
export function candidatesToFind(nodeCount: number): number {
  return Math.max(FEWEST, Math.floor(nodeCount / 10));
}

function zoneOf({ labels }: Node): string {
  const valueOf = (name: string): string =>
    labels[`failure-domain.beta.kubernetes.io/${name}`] ?? labels[`topology.kubernetes.io/${name}`] ?? '';
  return `${valueOf('region')} ${valueOf('zone')}`;
}

/** Each node's place in the order in which the scheduler looks: one from each zone in turn. */
export const searchOrder = memoize((nodes: readonly Node[]): ReadonlyMap<Node, number> => {
  const turns = groupsOf(nodes, zoneOf).flatMap((zone) => zone.map((node, turn) => ({ node, turn })));
  return new Map(turns.toSorted((a, b) => a.turn - b.turn).map(({ node }, place) => [node, place]));
});
