import { counted } from '../../../base/text/phrases.ts';
import { budgetUses } from '../../../kubernetes/controllers/disruption.ts';
import { refOf } from '../../../model/object.ts';
import type { Deletion } from '../../../simulation/run.ts';
import { refNameFor, sentence } from '../../../wording/names.ts';
import type { PlanFacts, Warning } from './warning.ts';

const WHY: Readonly<Record<Exclude<Deletion['type'], 'drain' | 'rollout'>, string>> = {
  taint: 'A NoExecute taint ignores budgets; a cordon and a drain respect them.',
  preemption: 'The scheduler preempts past a budget where no other node has room.',
  'node-lost': 'A budget does not guard against the loss of a node.',
};

/** Only a drain asks the Eviction API, and a rollout has an allowance of its own. */
export function budgetBypassed({ view, deleted, replicas }: PlanFacts): Warning[] {
  const causeOf = (pod: (typeof deleted)[number]): Deletion['type'] =>
    replicas.get(pod)?.deletion?.type ?? 'taint';
  return budgetUses(
    view,
    deleted.filter((pod) => !['drain', 'rollout'].includes(causeOf(pod))),
  )
    .filter(({ pods, allowed }) => pods.length > allowed)
    .toSorted((a, b) => b.pods.length - b.allowed - (a.pods.length - a.allowed))
    .map(({ budget, pods, allowed }) => {
      const causes = new Set<string>(pods.map(causeOf));
      const why = Object.entries(WHY).flatMap(([cause, text]) => (causes.has(cause) ? [text] : []));
      return {
        code: 'budget-bypassed',
        message: sentence(
          `${refNameFor(view.audience, budget)} allows ${counted(allowed, 'disruption')}, and ${counted(pods.length, 'pod')} under it would be deleted. ${why.join(' ')}`,
        ),
        objects: [refOf(budget)],
      };
    });
}
