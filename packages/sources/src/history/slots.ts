import { formatTaint, taintId } from '@taintmap/core';
import type { NodeState } from '@taintmap/core/plan';
import type { NodeResult } from './format.ts';

/** A slot is one thing that an edit can set on a node: the cordon, or the taint with a key and effect (its `taintId`). */
export const CORDON = 'cordon';

type Write = Pick<NodeResult, 'before' | 'after'>;

/** Undefined where the slot is empty. */
export function valueIn({ taints, unschedulable }: NodeState, slot: string): string | undefined {
  if (slot === CORDON) return unschedulable ? CORDON : undefined;
  const taint = taints.find((each) => taintId(each) === slot);
  return taint && formatTaint(taint);
}

export function changedSlots({ before, after }: Write): string[] {
  const slots = new Set([...after.taints, ...before.taints].map(taintId)).add(CORDON);
  return [...slots].filter((slot) => valueIn(before, slot) !== valueIn(after, slot));
}

/** Whether any of what the write did is still so in this state. */
export function showsEffectOf(write: Write, state: NodeState): boolean {
  return changedSlots(write).some((slot) => valueIn(state, slot) === valueIn(write.after, slot));
}

/** Whether `later` did again any of what `earlier` did. */
export function redoes(later: Write, earlier: Write): boolean {
  const slots = changedSlots(later);
  return changedSlots(earlier).some(
    (slot) => slots.includes(slot) && valueIn(later.after, slot) === valueIn(earlier.after, slot),
  );
}
