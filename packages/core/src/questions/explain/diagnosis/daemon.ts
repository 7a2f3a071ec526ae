import { counted } from '../../../base/text/phrases.ts';
import { sentence } from '../../../wording/names.ts';
import type { Analysis } from '../analysis.ts';
import { causeOf, type Diagnosis } from '../cause.ts';
import { rankedGroups } from '../nearness.ts';
import { reasonsOf } from '../survey.ts';
import { reasonSentences } from './blocked.ts';

/** The controller makes a pod for each node that the template selects and tolerates, and for no other. */
export function daemonDiagnosis({ judgement, selected, feasible }: Analysis, caveat: string): Diagnosis {
  const groups = rankedGroups(judgement, selected);
  const [first] = groups;
  const lead = `its pods fit on ${feasible.length} of the ${counted(selected.length, 'node')} that it selects${caveat}`;
  const [blocker] = first?.blockers[0] ?? [];
  if (!first || !blocker) return { cause: { type: 'fits', title: 'Fits' }, summary: sentence(lead) };
  const outcome =
    reasonsOf(first, 'taint').length > 0 ? 'no pod is made there' : 'its pod would stay Pending';
  const [main = '', ...others] = reasonSentences(judgement, groups);
  return {
    cause: causeOf(blocker),
    summary: `${main.slice(0, -1)}, so ${outcome}.`,
    details: [sentence(lead), ...others],
  };
}
