import { counted, listed, UserError, type View } from '@taintmap/core';
import {
  applyChanges,
  editsOf,
  formatChange,
  intentsOf,
  isSameState,
  reverseChanges,
  type Change,
  type NodeIntent,
  type Plan,
} from '@taintmap/core/plan';
import { canRetry, mayHaveChanged, targetKey } from './entry.ts';
import type { Entry } from './history.ts';

/** A plan that follows from an edit, to be previewed and applied like any other. */
export interface FollowUp {
  readonly plan: Plan;
  /** What it leaves as it is, and why. */
  readonly notes: readonly string[];
}

function assertOpen({ intent, state, undoneBy }: Entry): void {
  if (state === 'running')
    throw new UserError(
      'conflict',
      `Edit ${intent.id} is still being applied.`,
      'Wait for it to end, or cancel it.',
    );
  if (state === 'undone')
    throw new UserError(
      'conflict',
      `Edit ${intent.id} was already undone by ${undoneBy}.`,
      `To make it again, undo ${undoneBy}.`,
    );
}

export function evictionCount({ nodes }: Entry): number {
  return nodes.reduce((sum, { write }) => sum + (write?.evictions.length ?? 0), 0);
}

/** A change whose condition fails, though the node is not as that change would leave it. */
function isOverruled(view: View, { name, uid }: NodeIntent, change: Change): boolean {
  const node = view.node(name);
  if (node?.uid !== uid || !('ifValue' in change)) return false;
  return !isSameState(applyChanges(node, [change]), applyChanges(node, [{ ...change, ifValue: undefined }]));
}

function undoNotes(view: View, entry: Entry, intents: readonly NodeIntent[]): string[] {
  const overruled = intents.filter((intent) =>
    intent.changes.some((change) => isOverruled(view, intent, change)),
  );
  const unanswered = entry.nodes.filter(({ status }) => status === 'unknown').map(({ name }) => name);
  const evicted = evictionCount(entry);
  const notes = [
    evicted > 0
      ? `Deleted pods do not come back. The edit evicted, or set a timer on, ${counted(evicted, 'pod')}.`
      : 'An undo restores taints only: deleted pods do not come back, and no pod is moved.',
  ];
  if (overruled.length > 0)
    notes.push(
      `Someone has given the taint another value on ${listed(overruled.map(({ name }) => name))}, and that is kept.`,
    );
  if (unanswered.length > 0)
    notes.push(
      `No answer was recorded for ${listed(unanswered)}. The change is reversed there if it landed.`,
    );
  return notes;
}

/** Reverses only what the edit changed, and only where nobody has changed the same taint since. */
export function undoOf(view: View, entry: Entry): FollowUp {
  assertOpen(entry);
  const { id, plan } = entry.intent;
  const intents = entry.nodes
    .filter(mayHaveChanged)
    .map(({ name, uid, before, after }) => ({ name, uid, changes: reverseChanges(before, after) }));
  return {
    plan: { version: 1, cluster: plan.cluster, edits: editsOf(intents), undoes: id },
    notes: undoNotes(view, entry, intents),
  };
}

/** The same intentions, for the nodes that failed or were never reached. */
export function retryOf(entry: Entry): FollowUp {
  assertOpen(entry);
  const { plan } = entry.intent;
  const remaining = new Set(entry.nodes.filter(canRetry).map(targetKey));
  const lost = entry.nodes
    .filter(({ status }) => status === 'gone' || status === 'replaced')
    .map(({ name }) => name);
  return {
    plan: { ...plan, edits: editsOf(intentsOf(plan).filter((intent) => remaining.has(targetKey(intent)))) },
    notes: lost.length > 0 ? [`Left out, because they are gone or replaced: ${listed(lost)}.`] : [],
  };
}

/** `gpu=a:NoSchedule and cordon on 3 nodes`. */
export function summaryOf({ intent: { plan }, nodes }: Entry): string {
  const changes = new Set(plan.edits.flatMap((edit) => edit.changes.map(formatChange)));
  const where = nodes.length === 1 ? nodes[0]?.name : counted(nodes.length, 'node');
  const what = nodes.length === 0 ? 'nothing to change' : `${listed([...changes])} on ${where}`;
  return plan.undoes === undefined ? what : `undo: ${what}`;
}
