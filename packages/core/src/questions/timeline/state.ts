import { NONE } from '../../base/intern.ts';
import type { Taint } from '../../model/taint.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import type { NodeState } from '../../simulation/plan/apply-changes.ts';
import type { NodeWrite } from './records.ts';

/** No taint reads like this, since it has no effect. */
export const CORDON = 'cordon';

/** A node's taints in kubectl's form and its cordon, sorted, with commas between. Text compares and stores cheaply. */
export function stateOf({ taints, unschedulable }: NodeState): string {
  return [...taints.map(formatTaint).toSorted(), ...(unschedulable ? [CORDON] : [])].join();
}

export function partsOf(state: string): readonly string[] {
  if (state === '') return NONE;
  return state.includes(',') ? state.split(',') : [state];
}

export function withoutParts(state: string, parts: readonly string[]): string {
  return partsOf(state)
    .filter((part) => !parts.includes(part))
    .join();
}

export function taintOf(part: string): Taint {
  const colon = part.lastIndexOf(':');
  const [key = '', value] = part.slice(0, colon).split('=');
  return { key, ...(value && { value }), effect: part.slice(colon + 1) };
}

export function taintsOf(parts: readonly string[]): Taint[] {
  return parts.filter((part) => part !== CORDON).map(taintOf);
}

export function nodeStateOf(state: string): NodeState {
  const parts = partsOf(state);
  return { taints: taintsOf(parts), unschedulable: parts.includes(CORDON) };
}

export function evicts(part: string): boolean {
  return part.endsWith(':NoExecute');
}

/** A taint whose value changes is in both lists. */
export interface Difference {
  readonly added: readonly string[];
  readonly removed: readonly string[];
}

export function differenceOf({ before, after }: Pick<NodeWrite, 'before' | 'after'>): Difference {
  const [was, is] = [partsOf(before), partsOf(after)];
  if (was.length === 0 || is.length === 0) return { added: is, removed: was };
  return {
    added: is.filter((part) => !was.includes(part)),
    removed: was.filter((part) => !is.includes(part)),
  };
}

export function changedParts(write: Pick<NodeWrite, 'before' | 'after'>): string[] {
  const { added, removed } = differenceOf(write);
  return [...added, ...removed];
}
