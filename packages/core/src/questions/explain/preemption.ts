import { counted } from '../../base/text/phrases.ts';
import { firstShown } from '../../cluster/audience.ts';
import { coverageGap } from '../../cluster/coverage.ts';
import { preemptionOf, type Preemption } from '../../kubernetes/scheduler/preemption/preemption.ts';
import { candidatesToFind } from '../../kubernetes/scheduler/sampling.ts';
import { compareCandidates, type Candidate } from '../../kubernetes/scheduler/preemption/victims.ts';
import type { Pod } from '../../model/records.ts';
import type { PreemptionAnswer } from '../../reports/schemas/placement.ts';
import { byQualifiedName, namesFor, sentence } from '../../wording/names.ts';
import { otherScheduler } from './diagnosis/held.ts';
import type { PodFacts } from './facts.ts';
import { usableNodes } from '../../placement/reach.ts';

export function priorityClause({ spec }: Pod): string {
  const { priorityClassName } = spec.fields;
  return `${spec.priority} (${priorityClassName ? `PriorityClass ${priorityClassName}` : 'no PriorityClass'})`;
}

function choiceOf({ view, candidate }: PodFacts, candidates: readonly [Candidate, ...Candidate[]]): string {
  const [best] = candidates;
  const { node, victims, budgetViolations } = best;
  const { pod, subject } = candidate;
  const hasFailed =
    pod.nominatedNodeName === undefined && pod.unscheduled?.message?.includes('preemption: 0/');
  const isQueued =
    subject === pod &&
    pod.phase !== undefined &&
    !pod.spec.fields.schedulingGates &&
    otherScheduler(pod) === undefined;
  const tied = candidates.filter((each) => compareCandidates(each, best) === 0).length - 1;
  const isSampled = candidates.length > candidatesToFind(view.nodes.length);
  const budgetGap = coverageGap(view.coverage('PodDisruptionBudget'));
  return [
    hasFailed && 'the scheduler found no victims at its last try',
    `it ${isQueued && !hasFailed ? 'will' : 'would'} preempt ${namesFor(view.audience, victims, 'pod', Infinity)} on ${node.name}, as its priority is ${priorityClause(pod)}`,
    budgetViolations > 0 &&
      `that breaks a PodDisruptionBudget for ${counted(budgetViolations, 'pod')}, which the scheduler does when no node breaks fewer`,
    tied > 0 && `${counted(tied, 'other node is', 'other nodes are')} as good a choice, and chance decides`,
    isSampled && 'the scheduler weighs only a sample of so many candidates, so it may choose another',
    budgetGap && `PodDisruptionBudgets may change the choice, and not all are known (${budgetGap})`,
  ]
    .flatMap((clause) => (clause ? sentence(clause) : []))
    .join(' ');
}

function detailOf(facts: PodFacts, preemption: Preemption): string {
  const priority = priorityClause(facts.candidate.pod);
  switch (preemption.type) {
    case 'preempts':
      return choiceOf(facts, preemption.candidates);
    case 'waits':
      return `It preempts nothing more while it waits for ${namesFor(facts.view.audience, byQualifiedName(preemption.victims), 'pod')} to leave ${preemption.node}.`;
    case 'never':
      return `It cannot preempt: its priority is ${priority}, but its preemptionPolicy is Never.`;
    case 'not-helpful':
      return 'It cannot preempt: deleting other pods would not lift what keeps it off each node.';
    case 'no-lower-priority':
      return `It cannot preempt: its priority is ${priority}, and no pod on a node that it could use has a lower one.`;
    case 'not-enough':
      return `It cannot preempt: its priority is ${priority}, and it would fit on no node even with every pod of lower priority gone from there.`;
  }
}

/** What preemption does for a pod that fits no node. */
export function preemptionAnswerOf(facts: PodFacts): PreemptionAnswer {
  const { judgement } = facts.analysis;
  const preemption = preemptionOf(judgement, usableNodes(judgement.view, judgement.pod));
  const candidates = preemption.type === 'preempts' ? preemption.candidates : [];
  return {
    candidates: candidates.map(({ node, victims, budgetViolations }) => {
      const { items, hidden } = firstShown(facts.view.audience, victims, Infinity, ({ namespace, name }) => ({
        namespace,
        name,
      }));
      return { node: node.name, victims: items, ...(hidden && { hidden }), budgetViolations };
    }),
    chosen: candidates[0]?.node.name,
    detail: detailOf(facts, preemption),
  };
}
