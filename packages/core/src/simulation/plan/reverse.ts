import { taintId } from '../../model/taints/identity.ts';
import { isEffect } from '../../model/taints/validation.ts';
import { taintDifference, type NodeState } from './apply-changes.ts';
import type { Change, Edit, NodeIntent, NodeTarget } from './plan.ts';

/** The changes that lead back from `after` to `before`. Each holds only while nobody has changed that taint since. */
export function reverseChanges(before: NodeState, after: NodeState): Change[] {
  const { added, removed } = taintDifference(before.taints, after.taints);
  const ours = new Map(added.map((taint) => [taintId(taint), taint.value ?? '']));
  const restored = new Set(removed.map(taintId));
  const changes: Change[] = [];
  for (const { key, value = '', effect } of added)
    if (isEffect(effect) && !restored.has(taintId({ key, effect })))
      changes.push({ type: 'remove', key, effect, ifValue: value });
  for (const { key, value, effect, timeAdded } of removed) {
    if (!isEffect(effect)) continue;
    const taint = { key, ...(value && { value }), effect, ...(timeAdded && { timeAdded }) };
    changes.push({ type: 'add', taint, ifValue: ours.get(taintId(taint)) ?? null });
  }
  if (before.unschedulable !== after.unschedulable)
    changes.push({ type: before.unschedulable ? 'cordon' : 'uncordon' });
  return changes;
}

/** One edit for each distinct list of changes: the inverse of `intentsOf`. */
export function editsOf(intents: readonly NodeIntent[]): Edit[] {
  const edits = new Map<string, Edit & { nodes: NodeTarget[] }>();
  for (const { name, uid, changes } of intents) {
    if (changes.length === 0) continue;
    const key = JSON.stringify(changes);
    const edit = edits.get(key) ?? { nodes: [], changes };
    edit.nodes.push({ name, uid });
    edits.set(key, edit);
  }
  return [...edits.values()];
}
