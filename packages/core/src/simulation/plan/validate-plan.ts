import { UserError } from '../../base/user-error.ts';
import { validateTaint } from '../../model/taints/validation.ts';
import type { Plan } from './plan.ts';
import { formatChange } from './taint-spec.ts';

/** Throws where the API would refuse a taint that the plan adds. Removing an invalid one is harmless. */
export function assertValidPlan({ edits }: Plan): void {
  for (const change of edits.flatMap(({ changes }) => changes)) {
    const [refusal] = change.type === 'add' ? validateTaint(change.taint) : [];
    if (refusal)
      throw new UserError(
        'invalid-input',
        `${formatChange(change)} is not a valid taint: ${refusal.message}.`,
        refusal.fix,
      );
  }
}
