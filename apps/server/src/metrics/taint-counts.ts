import { compareText, type Node, type Taint } from '@taintmap/core';
import { knownTaint } from '@taintmap/core/catalogue';

/** Some clusters give each node a taint key of its own, and a label must not grow with the nodes. */
export const MOST_TAINT_SERIES = 100;
/** No taint can have this key. */
const OTHER = '(other)';

type Labels = Pick<Taint, 'key' | 'effect'>;

interface Count {
  readonly labels: Labels;
  readonly isKnown: boolean;
  readonly nodes: Set<Node>;
}

function countBy(nodes: readonly Node[], keyOf: (taint: Taint) => string): Map<string, Count> {
  const counts = new Map<string, Count>();
  for (const node of nodes) {
    for (const taint of node.taints) {
      const labels = { key: keyOf(taint), effect: taint.effect };
      const count = counts.get(idOf(labels)) ?? { labels, isKnown: !!knownTaint(taint), nodes: new Set() };
      counts.set(idOf(labels), count);
      count.nodes.add(node);
    }
  }
  return counts;
}

function idOf({ key, effect }: Labels): string {
  return `${key}:${effect}`;
}

/** Nodes by taint key and effect. Well-known taints keep their series first, then those on the most nodes. */
export function taintCounts(nodes: readonly Node[]): [Labels, number][] {
  const ranked = [...countBy(nodes, ({ key }) => key)].toSorted(
    ([aId, a], [bId, b]) =>
      Number(b.isKnown) - Number(a.isKnown) || b.nodes.size - a.nodes.size || compareText(aId, bId),
  );
  const kept = new Set(ranked.slice(0, MOST_TAINT_SERIES).map(([id]) => id));
  const counts = countBy(nodes, (taint) => (kept.has(idOf(taint)) ? taint.key : OTHER));
  return [...counts.values()].map((count) => [count.labels, count.nodes.size]);
}
