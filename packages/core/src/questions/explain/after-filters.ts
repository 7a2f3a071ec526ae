import { rankNodes } from '../../kubernetes/scheduler/ranking.ts';
import type { Explanation } from '../../reports/schemas/explanation.ts';
import type { PodFacts } from './facts.ts';
import { preemptionAnswerOf } from './preemption.ts';
import { isDaemonTemplate } from './subject.ts';

/** What the scheduler does after its filters: it scores the nodes that fit, or else tries to preempt. */
export function afterFiltersOf(facts: PodFacts): Pick<Explanation, 'ranking' | 'preemption'> {
  const { candidate, analysis } = facts;
  const { view, pod } = analysis.judgement;
  // Neither of these is given a node by the scheduler's choice.
  if (view.nodes.length === 0 || isDaemonTemplate(candidate) || pod.nodeName !== undefined) return {};
  if (analysis.feasible.length === 0) return { preemption: preemptionAnswerOf(facts) };
  // A nominated node that fits is taken with no scoring.
  const isSettled = analysis.feasible.some(({ name }) => name === pod.nominatedNodeName);
  return analysis.feasible.length < 2 || isSettled
    ? {}
    : { ranking: rankNodes(view, pod, analysis.feasible) };
}
