import type { Taint } from '../../model/taint.ts';
import { bareTaint, formatTaint } from '../../model/taints/identity.ts';
import type { Change } from './plan.ts';

/** The two fields of a node that a plan can change. */
export interface NodeState {
  readonly taints: readonly Taint[];
  readonly unschedulable: boolean;
}

type Removal = Extract<Change, { type: 'remove' }>;

export function removes({ key, effect, ifValue }: Removal, taint: Taint): boolean {
  if (taint.key !== key || (effect !== undefined && taint.effect !== effect)) return false;
  return ifValue === undefined || ifValue === (taint.value ?? '');
}

function add(taints: readonly Taint[], change: Extract<Change, { type: 'add' }>): readonly Taint[] {
  const { key, value = '', effect, timeAdded } = change.taint;
  const present = taints.find((taint) => taint.key === key && taint.effect === effect);
  const presentValue = present ? (present.value ?? '') : null;
  if (presentValue === value) return taints;
  if (change.ifValue !== undefined && change.ifValue !== presentValue) return taints;
  const added = { key, ...(value && { value }), effect, ...(timeAdded && { timeAdded }) };
  return present ? taints.map((taint) => (taint === present ? added : taint)) : [...taints, added];
}

function applyChange({ taints, unschedulable }: NodeState, change: Change): NodeState {
  switch (change.type) {
    case 'add':
      return { taints: add(taints, change), unschedulable };
    case 'remove':
      return { taints: taints.filter((taint) => !removes(change, taint)), unschedulable };
    case 'cordon':
      return { taints, unschedulable: true };
    case 'uncordon':
      return { taints, unschedulable: false };
    default:
      throw new TypeError(`${JSON.stringify(change satisfies never)} is not a change to a node.`);
  }
}

/** Every taint that no change names stays the same object, in its place, with its `timeAdded`. */
export function applyChanges(state: NodeState, changes: readonly Change[]): NodeState {
  const { taints, unschedulable } = changes.reduce(applyChange, state);
  // A taint that one edit removes and a later one adds again was never gone.
  const original = new Map(state.taints.map((taint) => [formatTaint(taint), taint]));
  return { taints: taints.map((taint) => original.get(formatTaint(taint)) ?? taint), unschedulable };
}

/** A taint whose value changes is in both lists. */
export interface TaintDifference {
  readonly added: readonly Taint[];
  readonly removed: readonly Taint[];
}

export function taintDifference(before: readonly Taint[], after: readonly Taint[]): TaintDifference {
  const only = (these: readonly Taint[], others: readonly Taint[]): Taint[] => {
    const known = new Set(others.map(formatTaint));
    return these.filter((taint) => !known.has(formatTaint(taint)));
  };
  return { added: only(after, before), removed: only(before, after) };
}

/** Whatever the order of the taints, or their `timeAdded`. */
export function isSameState(a: NodeState, b: NodeState): boolean {
  const { added, removed } = taintDifference(a.taints, b.taints);
  return a.unschedulable === b.unschedulable && added.length === 0 && removed.length === 0;
}

/** One node's change, in the form that scripts rely on. */
export interface ChangeRecord {
  readonly node: string;
  readonly before: readonly Taint[];
  readonly after: readonly Taint[];
  /** The new state, where it changes. */
  readonly cordoned?: boolean;
}

export function describeChange(node: string, before: NodeState, after: NodeState): ChangeRecord {
  const cordon = before.unschedulable !== after.unschedulable && { cordoned: after.unschedulable };
  return { node, before: before.taints.map(bareTaint), after: after.taints.map(bareTaint), ...cordon };
}
