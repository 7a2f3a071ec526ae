import { counted } from '../../../base/text/phrases.ts';
import { budgetUses } from '../../../kubernetes/controllers/disruption.ts';
import { refOf, qualifiedName } from '../../../model/object.ts';
import type { Deletions, Warning } from './warning.ts';

/** The taint-eviction controller deletes pods outright, and never asks the Eviction API. */
export function budgetBypassed({ view, deleted }: Deletions): Warning[] {
  return budgetUses(view, deleted)
    .filter(({ pods, allowed }) => pods.length > allowed)
    .map(({ budget, pods, allowed }) => ({
      code: 'budget-bypassed',
      message: `PodDisruptionBudget ${qualifiedName(budget)} allows ${counted(allowed, 'disruption')}, and ${counted(pods.length, 'pod')} under it would be deleted. A NoExecute taint ignores budgets; a cordon and a drain respect them.`,
      objects: [refOf(budget)],
    }));
}
