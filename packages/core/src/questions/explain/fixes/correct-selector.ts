import type { Step } from '../../../wording/json-patch.ts';
import { droppedCost, intendedLabel, mayBeDropped } from './label-slips.ts';
import { RANK, type Obstacle, type Remedy } from './remedy.ts';

/** Corrects a slip in one entry of the node selector, or else drops the entry. */
export function correctSelector({ view }: Obstacle, key: string, value: string): Remedy | undefined {
  const intended = intendedLabel(view.nodes, { key, value });
  if (!intended && !mayBeDropped(key)) return undefined;
  const steps: Step[] = [{ op: 'remove', path: ['nodeSelector', key] }];
  if (intended) steps.push({ op: 'add', path: ['nodeSelector', intended.key], value: intended.value });
  return {
    summary: intended
      ? `correct the node selector from ${key}=${value} to ${intended.key}=${intended.value}`
      : `remove ${key}=${value} from the node selector`,
    rank: intended ? RANK.correction : RANK.dropSelector,
    costs: intended ? [] : [droppedCost(`${key}=${value}`)],
    edit: ({ nodeSelector }) => (nodeSelector?.[key] === value ? steps : undefined),
  };
}
