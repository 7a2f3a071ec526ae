import type { View } from '../../../cluster/view.ts';
import type { Node } from '../../../model/records.ts';
import type { Taint } from '../../../model/taint.ts';
import { agentState, describeTaint, isBeingDeleted, isGuard } from '../../../providers/catalogue/index.ts';
import { nodeNames, sentence } from '../../../wording/names.ts';
import type { PodFacts } from '../facts.ts';
import { reasonsOf } from '../../../placement/survey.ts';

function adviceOn(view: View, taint: Taint, nodes: readonly [Node, ...Node[]]): string[] {
  const entry = describeTaint(view, taint, nodes[0]);
  if (!entry) return [];
  const agent = agentState(view, nodes[0], taint);
  const next = agent?.removable
    ? 'Here it is right to remove the taint by hand.'
    : `${entry.remedy} Do not tolerate or remove the taint. ${entry.onRemoval}`;
  return [
    [
      `${taint.key} on ${nodeNames(nodes)}, set by ${entry.owner}:`,
      entry.meaning,
      agent && sentence(agent.detail),
      next,
    ]
      .filter(Boolean)
      .join(' '),
  ];
}

/** A fault, start-up or termination taint is repaired or waited out. */
export function adviseOnGuards({ view, analysis }: PodFacts): string[] {
  if (!analysis.feasible.every(isBeingDeleted)) return [];
  const byKey = new Map<string, { taint: Taint; nodes: readonly [Node, ...Node[]] }>();
  for (const group of analysis.nearest) {
    const guards = reasonsOf(group, 'taint').filter(([{ taint }]) => isGuard(view, taint, group.nodes[0]));
    for (const taint of new Map(guards.map(([blocker]) => [blocker.taint.key, blocker.taint])).values())
      byKey.set(taint.key, { taint, nodes: [...group.nodes, ...(byKey.get(taint.key)?.nodes ?? [])] });
  }
  return [...byKey.values()].flatMap(({ taint, nodes }) => adviceOn(view, taint, nodes));
}
