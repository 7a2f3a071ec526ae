import type { View } from '../../cluster/view.ts';
import { FILTER_LABELS } from '../../questions/explain/breakdown.ts';
import type { Explanation, ExplanationJson, ExplanationReport, NodeNames } from '../schemas/explanation.ts';

const MOST_NAMES = 100;
const MOST_GROUPS = 200;

function firstNames(names: readonly string[]): NodeNames {
  return { count: names.length, names: names.slice(0, MOST_NAMES) };
}

export function explanationReportOf(view: View, explanation: Explanation): ExplanationReport {
  const { funnel = [], blocked = [], feasibleNodes, fixes, ranking, preemption } = explanation;
  return {
    ...explanation,
    revision: view.revision,
    nodeCount: view.nodes.length,
    feasibleNodes: firstNames(feasibleNodes),
    funnel,
    ranking: ranking?.slice(0, MOST_NAMES),
    preemption: preemption && { ...preemption, candidates: preemption.candidates.slice(0, MOST_NAMES) },
    candidateCount: preemption?.candidates.length ?? 0,
    blockedGroups: blocked.length,
    blocked: blocked.slice(0, MOST_GROUPS).map(({ nodes, blockers }) => ({
      nodes: firstNames(nodes),
      blockers: blockers.map(({ filter, detail }) => ({ filter, detail, label: FILTER_LABELS[filter] })),
    })),
    fixes: fixes.map((fix) => ({ ...fix, nodesGained: firstNames(fix.nodesGained) })),
  };
}

export function explanationJsonOf({ tolerations: _, ...explanation }: Explanation): ExplanationJson {
  return {
    ...explanation,
    cause: explanation.cause.type,
    funnel: explanation.funnel?.map(({ label: _label, ...step }) => step),
    fixes: explanation.fixes.map(({ lastResort: _last, nodeEdits: _edits, ...fix }) => fix),
  };
}
