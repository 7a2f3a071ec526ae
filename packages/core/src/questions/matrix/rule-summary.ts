import type { View } from '../../cluster/view.ts';
import type { Blocker } from '../../kubernetes/scheduler/blocker.ts';
import type { Node } from '../../model/records.ts';
import type { Toleration } from '../../model/taint.ts';
import { verdictOf } from '../../model/taints/verdict.ts';
import { describeAlike, describeBlocker } from '../../wording/describe-blocker.ts';
import type { RuleSummary } from '../../reports/schemas/matrix.ts';
import { fitOf } from './fit.ts';
import type { Row } from './rows.ts';
import { letsIn } from './verdicts.ts';

const MOST_OBSTACLES = 20;

/** Blockers that differ only in an amount or in a node's own pods read as one sentence. */
function kindOf({ audience }: View, blocker: Blocker): string {
  if (blocker.type === 'resource') return `resource ${blocker.resource}`;
  return describeBlocker(audience, blocker);
}

export function summarizeRules(
  view: View,
  row: Row,
  tolerations: readonly Toleration[],
  nodes: readonly Node[],
): RuleSummary {
  const { judgement, pod, refusal, notChecked, fits } = fitOf(view, row);
  const alike = new Map<string, [Blocker, ...Blocker[]]>();
  for (const node of nodes) {
    if (letsIn(verdictOf(tolerations, node.taints).verdict) && fits(node)) continue;
    for (const blocker of judgement.blockers(node)) {
      const kind = kindOf(view, blocker);
      if (!alike.get(kind)?.push(blocker)) alike.set(kind, [blocker]);
    }
  }
  const everywhere = [
    ...(refusal ? [`The API server would refuse the pod: ${refusal}.`] : []),
    ...judgement.rejections.map((rejection) => describeBlocker(view.audience, rejection)),
  ];
  const obstacles = [
    ...everywhere.map((detail) => ({ detail, nodes: nodes.length })),
    ...[...alike.values()]
      .toSorted((a, b) => b.length - a.length)
      .slice(0, MOST_OBSTACLES)
      .map((all) => ({ detail: describeAlike(view.audience, all), nodes: all.length })),
  ];
  return { pod: pod?.name, obstacles, notChecked };
}
