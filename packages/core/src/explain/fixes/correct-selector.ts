import type { Step } from './json-patch.ts';
import { droppedCost, intendedLabel, mayBeDropped } from './label-slips.ts';
import { RANK, type Obstacle, type Remedy } from './remedy.ts';

/** Corrects a slip in one entry of the node selector, or else drops the entry. */
export function correctSelector({ view }: Obstacle, key: string, value: string): Remedy | undefined {
  const meant = intendedLabel(view.nodes, { key, value });
  if (!meant && !mayBeDropped(key)) return undefined;
  const steps: Step[] = [{ op: 'remove', path: ['nodeSelector', key] }];
  if (meant) steps.push({ op: 'add', path: ['nodeSelector', meant.key], value: meant.value });
  return {
    summary: meant
      ? `correct the node selector from ${key}=${value} to ${meant.key}=${meant.value}`
      : `remove ${key}=${value} from the node selector`,
    rank: meant ? RANK.correction : RANK.dropSelector,
    costs: meant ? [] : [droppedCost(`${key}=${value}`)],
    edit: ({ nodeSelector }) => (nodeSelector?.[key] === value ? steps : undefined),
  };
}
