import { counted, listed, UserError, type View } from '@taintmap/core';
import {
  applyChanges,
  editsOf,
  formatChange,
  intentsOf,
  reverseChanges,
  type Plan,
} from '@taintmap/core/plan';
import { canRetry, isDone, mayHaveChanged, resultFor, targetKey, type Recorded } from './entry.ts';
import type { Entry, FoundEntry } from './history.ts';
import { laterEditOf } from './later-edits.ts';
import { changedSlots, redoes, valueIn } from './slots.ts';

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

export function evictionCount({ nodes }: Pick<Recorded, 'nodes'>): number {
  return nodes.reduce((sum, { write }) => sum + (write?.evictions.length ?? 0), 0);
}

/** The taints that have another value by now, which the undo keeps. */
function overwrittenNotes(view: View, entry: FoundEntry): string[] {
  const namesByEdit = new Map<string | undefined, Set<string>>();
  for (const recorded of entry.whole.nodes.filter(mayHaveChanged)) {
    const node = view.node(recorded.name);
    if (node?.uid !== recorded.uid) continue;
    for (const slot of changedSlots(recorded)) {
      const known = [undefined, valueIn(recorded.before, slot), valueIn(recorded.after, slot)];
      if (known.includes(valueIn(node, slot))) continue;
      const id = laterEditOf(entry, node, slot);
      namesByEdit.set(id, (namesByEdit.get(id) ?? new Set<string>()).add(node.name));
    }
  }
  return [...namesByEdit].map(
    ([id, names]) =>
      `${id ? `Edit ${id}` : 'Someone'} has given the taint another value on ${listed([...names])}, and that is kept.`,
  );
}

/** Earlier edits that were undone while this one covered them. */
function uncoveredNotes({ whole, others }: FoundEntry): string[] {
  const timeOf = (id?: string): string => others.find(({ intent }) => intent.id === id)?.intent.time ?? '';
  const isUncovered = (other: Entry): boolean =>
    other.whole.nodes.some((node) => {
      const ours = resultFor(whole.nodes, node);
      return mayHaveChanged(node) && ours && redoes({ before: ours.after, after: ours.before }, node);
    });
  const { time } = whole.intent;
  return others
    .filter((other) => other.undoneBy && !other.retries && other.intent.time <= time)
    .filter((other) => timeOf(other.undoneBy) >= time && isUncovered(other))
    .map(
      ({ intent }) =>
        `It brings back what edit ${intent.id} did. That edit then stands again, and can be undone.`,
    );
}

function undoNotes(view: View, entry: FoundEntry): string[] {
  const { intent, nodes, retries } = entry.whole;
  const unanswered = nodes.filter(({ status }) => status === 'unknown').map(({ name }) => name);
  const evicted = evictionCount(entry.whole);
  const notes = [
    evicted > 0
      ? `Deleted pods do not come back. The edit evicted, or set a timer on, ${counted(evicted, 'pod')}.`
      : 'An undo restores taints only: deleted pods do not come back, and no pod is moved.',
    ...overwrittenNotes(view, entry),
    ...uncoveredNotes(entry),
  ];
  if (retries.length > 0)
    notes.push(`It covers edit ${intent.id} and its ${retries.length > 1 ? 'retries' : 'retry'} together.`);
  if (unanswered.length > 0)
    notes.push(
      `No answer was recorded for ${listed(unanswered)}. The change is reversed there if it landed.`,
    );
  return notes;
}

/** Reverses only what the edit and its retries changed, and only where nobody has changed the same taint since. */
export function undoOf(view: View, entry: FoundEntry): FollowUp {
  assertOpen(entry);
  const { intent, nodes } = entry.whole;
  const intents = nodes
    .filter(mayHaveChanged)
    .map(({ name, uid, before, after }) => ({ name, uid, changes: reverseChanges(before, after) }));
  return {
    plan: { version: 1, cluster: intent.plan.cluster, edits: editsOf(intents), undoes: intent.id },
    notes: undoNotes(view, entry),
  };
}

/** The same intentions, for the nodes that failed or that no attempt has reached. */
export function retryOf(entry: Entry): FollowUp {
  assertOpen(entry);
  const { intent, nodes } = entry.whole;
  const remaining = new Set(nodes.filter(canRetry).map(targetKey));
  const lost = nodes
    .filter(({ status }) => status === 'gone' || status === 'replaced')
    .map(({ name }) => name);
  const edits = editsOf(intentsOf(intent.plan).filter((target) => remaining.has(targetKey(target))));
  return {
    plan: { ...intent.plan, edits, retries: intent.id },
    notes: lost.length > 0 ? [`Left out, because they are gone or replaced: ${listed(lost)}.`] : [],
  };
}

/** The nodes that the edit asked to have cordoned and that are, whether by it, by a retry or from before. */
export function cordonedBy({ whole: { intent, nodes } }: Entry): string[] {
  return intentsOf(intent.plan).flatMap((target) => {
    const result = resultFor(nodes, target);
    const isAsked = applyChanges({ taints: [], unschedulable: false }, target.changes).unschedulable;
    return isAsked && result && (isDone(result) || result.before.unschedulable) ? [target.name] : [];
  });
}

/** `gpu=a:NoSchedule and cordon on 3 nodes`. */
export function summaryOf({ intent: { plan }, nodes, retries }: Entry): string {
  const changes = new Set(plan.edits.flatMap((edit) => edit.changes.map(formatChange)));
  const where = nodes.length === 1 ? nodes[0]?.name : counted(nodes.length, 'node');
  const what = nodes.length === 0 ? 'nothing to change' : `${listed([...changes])} on ${where}`;
  return `${retries === undefined ? '' : 'retry: '}${plan.undoes === undefined ? '' : 'undo: '}${what}`;
}
