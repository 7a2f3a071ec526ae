import { compareText } from '../../base/compare.ts';
import { memoize } from '../../base/memoize.ts';
import { nodeGroupsOf } from '../../cluster/node-groups.ts';
import type { View } from '../../cluster/view.ts';
import { shownWorkloads } from '../../cluster/workloads.ts';
import type { Node } from '../../model/records.ts';
import { formatTaint } from '../../model/taints/identity.ts';

export type Facet = 'namespace' | 'taint' | 'label';

export interface FacetValue {
  readonly value: string;
  /** Pods in a namespace; nodes with a taint or a label. */
  readonly count: number;
}

function tally(entries: Iterable<readonly [string, number]>): readonly FacetValue[] {
  const counts = new Map<string, number>();
  for (const [value, count] of entries) counts.set(value, (counts.get(value) ?? 0) + count);
  return [...counts].toSorted(([a], [b]) => compareText(a, b)).map(([value, count]) => ({ value, count }));
}

const taintsOn = memoize((nodes: readonly Node[]) =>
  tally(
    nodeGroupsOf(nodes).flatMap((group) =>
      group.taints.map((it) => [formatTaint(it), group.nodes.length] as const),
    ),
  ),
);

const labelsOn = memoize((nodes: readonly Node[]) =>
  tally(nodes.flatMap(({ labels }) => Object.keys(labels).map((key) => [key, 1] as const))),
);

/** What a filter or a grouping can be set to, sorted. */
export function facetValues(view: View, facet: Facet): readonly FacetValue[] {
  if (facet === 'namespace')
    return tally(shownWorkloads(view).map((it) => [it.namespace, it.podCount] as const));
  return facet === 'taint' ? taintsOn(view.nodes) : labelsOn(view.nodes);
}
