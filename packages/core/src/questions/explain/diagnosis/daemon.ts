import { counted } from '../../../base/text/phrases.ts';
import { nodeNames, sentence } from '../../../wording/names.ts';
import type { Analysis } from '../analysis.ts';
import { causeOf, type Diagnosis } from '../cause.ts';
import { rankedGroups } from '../nearness.ts';
import { reasonsOf } from '../survey.ts';
import { groupClause } from './blocked.ts';

/** The controller makes a pod for each node that the template selects and tolerates, and for no other. */
export function daemonDiagnosis({ judgement, selected, feasible }: Analysis, caveat: string): Diagnosis {
  const groups = rankedGroups(judgement, selected);
  const [first] = groups;
  const lead = `its pods fit on ${feasible.length} of the ${counted(selected.length, 'node')} that it selects${caveat}`;
  const [blocker] = first?.blockers[0] ?? [];
  if (!first || !blocker) return { cause: { type: 'fits', title: 'Fits' }, summary: sentence(lead) };
  const outcome = reasonsOf(first, 'taint').length > 0 ? 'no pod is made' : 'the pod would stay Pending';
  const left = selected.length - feasible.length - first.nodes.length;
  const rest = left > 0 ? `; ${counted(left, 'more node has', 'more nodes have')} other blockers` : '';
  return {
    cause: causeOf(blocker),
    summary: sentence(
      `${lead}; on ${nodeNames(first.nodes)} ${outcome}, because ${groupClause(judgement, first)}${rest}`,
    ),
  };
}
