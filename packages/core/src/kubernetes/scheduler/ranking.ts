import { compareText } from '../../base/compare.ts';
import type { View } from '../../cluster/view.ts';
import type { Node, Pod } from '../../model/records.ts';
import { indexOfNode, nodeInfoOf, ScoredNodes } from './node-info.ts';
import type { PluginName } from './plugin.ts';
import { SCORES } from './plugins/index.ts';

export interface RankedNode {
  readonly node: string;
  readonly score: number;
  /** Normalised and weighted, as the scheduler logs them. */
  readonly plugins: Readonly<Partial<Record<PluginName, number>>>;
}

/** Scores the feasible nodes against each other, for a pod that is not on any. Best first, then by name. */
export function rankNodes(view: View, pod: Pod, feasible: readonly Node[]): RankedNode[] {
  const nodes = new ScoredNodes(view);
  nodes.indexes = feasible.map((node) => indexOfNode(view, node));
  for (const node of feasible) nodes.set(indexOfNode(view, node), nodeInfoOf(view, node));
  const columns = SCORES.flatMap(({ name, score }) => {
    const scores = new Float64Array(feasible.length);
    const scorer = score.prepare(pod, view);
    scorer?.score(nodes, scores);
    return scorer ? [{ name, scores: scores.map((each) => each * score.weight) }] : [];
  });
  return feasible
    .map((node, index) => ({
      node: node.name,
      score: columns.reduce((sum, { scores }) => sum + (scores[index] ?? 0), 0),
      plugins: Object.fromEntries(columns.map(({ name, scores }) => [name, scores[index]])),
    }))
    .toSorted((a, b) => b.score - a.score || compareText(a.node, b.node));
}
