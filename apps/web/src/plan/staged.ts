import { isObject, sameValue } from '@taintmap/core';
import type { Change, Edit, Plan } from '@taintmap/core/plan';

/** What a tab keeps. The plan's version covers the whole. */
export interface Staged {
  readonly plan: Plan;
  /** What an undo or a retry leaves as it is, and why. */
  readonly notes: readonly string[];
  /** The browser would not store it, so a reload loses it. */
  readonly isUnsaved?: boolean;
}

function isListOf(value: unknown, isItem: (item: unknown) => boolean): boolean {
  return Array.isArray(value) && value.every(isItem);
}

function isChange(change: unknown): boolean {
  if (!isObject(change)) return false;
  if (change.type === 'add') return isObject(change.taint) && typeof change.taint.key === 'string';
  if (change.type === 'remove') return typeof change.key === 'string';
  return change.type === 'cordon' || change.type === 'uncordon';
}

function isEdit(edit: unknown): boolean {
  return (
    isObject(edit) &&
    isListOf(
      edit.nodes,
      (node) => isObject(node) && typeof node.name === 'string' && typeof node.uid === 'string',
    ) &&
    isListOf(edit.changes, isChange)
  );
}

function isStaged(stored: unknown): stored is Staged {
  if (!isObject(stored) || !isObject(stored.plan) || stored.plan.version !== 1) return false;
  return isListOf(stored.plan.edits, isEdit) && isListOf(stored.notes, (note) => typeof note === 'string');
}

/** A plan of another version or cluster, or a damaged one, is not taken up: it would break every screen. */
export function parseStaged(text: string | undefined, cluster: string): Staged | undefined {
  try {
    const stored: unknown = JSON.parse(text ?? 'null');
    return isStaged(stored) && stored.plan.cluster === cluster ? stored : undefined;
  } catch {
    return undefined;
  }
}

function subjectOf(change: Change): string | undefined {
  if (change.type === 'add') return change.taint.key;
  return change.type === 'remove' ? change.key : undefined;
}

/** Whether this very edit is already the last to touch those keys, or the cordon, on those nodes. */
export function isRepeat(staged: readonly Edit[], { nodes, changes }: Edit): boolean {
  const [names, subjects] = [new Set(nodes.map(({ name }) => name)), new Set(changes.map(subjectOf))];
  const last = staged.findLast(
    (other) =>
      other.changes.some((change) => subjects.has(subjectOf(change))) &&
      other.nodes.some(({ name }) => names.has(name)),
  );
  // A stored plan has lost its undefined fields.
  return sameValue(last?.nodes, nodes) && JSON.stringify(last?.changes) === JSON.stringify(changes);
}
