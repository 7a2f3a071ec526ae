import { answer } from '../../../base/question.ts';
import { counted } from '../../../base/text/phrases.ts';
import { preemptionOf, type Judgement } from '../../../kubernetes/scheduler/index.ts';
import { sentence } from '../../../wording/names.ts';
import type { Analysis } from '../../../placement/analysis.ts';
import { causeOf, type Diagnosis } from '../../../placement/cause.ts';
import { rankedGroups } from '../../../placement/nearness.ts';
import { reasonsOf, type BlockedGroup } from '../../../placement/survey.ts';
import { mainBlocker, reasonSentences } from '../../../placement/blocked.ts';

function outcomeOn(judgement: Judgement, group: BlockedGroup): string {
  if (reasonsOf(group, 'taint').length > 0) return 'no pod is made there';
  const preemption = preemptionOf(judgement, group.nodes);
  if (preemption.type !== 'preempts') return 'its pod would stay Pending';
  const left = group.nodes.length - preemption.candidates.length;
  return `its pod would preempt other pods${left > 0 ? `, or on ${counted(left, 'node')} stay Pending` : ''}`;
}

/** The controller makes a pod for each node that the template selects and tolerates, and for no other. */
export function daemonDiagnosis({ judgement, selected, feasible }: Analysis, caveat: string): Diagnosis {
  const groups = answer(rankedGroups(judgement, selected));
  const [first] = groups;
  const lead = `its pods fit on ${feasible.length} of the ${counted(selected.length, 'node')} that it selects${caveat}`;
  const blocker = mainBlocker(judgement.view, groups);
  if (!first || !blocker) return { cause: { type: 'fits', title: 'Fits' }, summary: sentence(lead) };
  const [main = '', ...others] = reasonSentences(judgement, groups);
  return {
    cause: causeOf(blocker),
    summary: `${main.slice(0, -1)}, so ${outcomeOn(judgement, first)}.`,
    details: [sentence(lead), ...others],
  };
}
