import { groupsOf } from '../../base/grouping.ts';
import { memoize } from '../../base/memoize.ts';
import { beforeEdits } from '../../cluster/node-places.ts';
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

/** The order in which the scheduler looks at nodes: one from each zone in turn. */
export interface SearchOrder {
  /** Each node's place in it, by name. */
  readonly places: ReadonlyMap<string, number>;
  /** By place: the node's index in the view. */
  readonly indexes: Int32Array;
}

const orderOf = memoize((nodes: readonly Node[]): SearchOrder => {
  const zones = groupsOf(nodes.entries(), ([, node]) => zoneOf(node));
  const turns = zones
    .flatMap((zone) => zone.map(([index, { name }], turn) => ({ index, name, turn })))
    .toSorted((a, b) => a.turn - b.turn);
  return {
    places: new Map(turns.map(({ name }, place) => [name, place])),
    indexes: new Int32Array(turns.map(({ index }) => index)),
  };
});

export function searchOrder(nodes: readonly Node[]): SearchOrder {
  return orderOf(beforeEdits(nodes));
}
