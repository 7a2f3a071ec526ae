import type { Taint } from '../../model/taint.ts';
import { applyChanges } from '../../simulation/plan/apply-changes.ts';
import type { Change } from '../../simulation/plan/plan.ts';

/** A pool's list after the changes. Every taint that they leave alone stays the same object. */
export function changedList(taints: readonly Taint[], changes: readonly Change[]): readonly Taint[] {
  return applyChanges({ taints, unschedulable: false }, changes).taints;
}

export function isSameList(before: readonly Taint[], after: readonly Taint[]): boolean {
  return before.length === after.length && before.every((taint) => after.includes(taint));
}
