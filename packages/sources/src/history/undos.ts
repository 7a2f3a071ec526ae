import { canRetry, isDone, mayHaveChanged, resultFor, type RecordedNode } from './entry.ts';
import type { WholeEdit } from './retries.ts';
import { redoes, showsEffectOf } from './slots.ts';

/** Whether the undo left nothing of this write: it reversed it, or found it or its node gone. */
function clears(undo: WholeEdit, node: RecordedNode): boolean {
  const result = resultFor(undo.nodes, node);
  return result !== undefined && !canRetry(result) && !(isDone(result) && showsEffectOf(node, result.after));
}

function bringsBack(undo: WholeEdit, node: RecordedNode): boolean {
  const result = resultFor(undo.nodes, node);
  return result !== undefined && mayHaveChanged(result) && redoes(result, node);
}

function isInOrder(...edits: readonly (WholeEdit | undefined)[]): boolean {
  const times = edits.map((edit) => edit?.intent.time);
  return times.every((time, index) => time !== undefined && time >= (times[index - 1] ?? ''));
}

/**
 * Gives the ID of the last undo of an edit whose effect is gone from every node. An undo may itself be undone.
 * And one that found the effect overwritten counts only until the undo of the overwriting edit brings it back.
 */
export function undoFinder(byEntry: ReadonlyMap<string, WholeEdit>): (edit: WholeEdit) => string | undefined {
  const targetOf = ({ intent }: WholeEdit): WholeEdit | undefined => byEntry.get(intent.plan.undoes ?? '');
  const undos = [...new Set(byEntry.values())].filter(targetOf).map((undo) => ({ undo, of: targetOf(undo) }));
  const found = new Map<WholeEdit, string | undefined>();
  const stands = (undo: WholeEdit): boolean => undoneBy(undo) === undefined;

  function judge(edit: WholeEdit): string | undefined {
    const own = undos.flatMap(({ undo, of }) => (of === edit && stands(undo) ? [undo] : []));
    const tests = own.map((undo) => {
      const later = undos.filter(
        (other) => other.of !== edit && isInOrder(edit, other.of, undo, other.undo) && stands(other.undo),
      );
      return (node: RecordedNode): boolean =>
        clears(undo, node) && !later.some((other) => bringsBack(other.undo, node));
    });
    const isGone = edit.nodes.filter(mayHaveChanged).every((node) => tests.some((test) => test(node)));
    return isGone ? own.at(-1)?.intent.id : undefined;
  }

  function undoneBy(edit: WholeEdit): string | undefined {
    // Set first, so that entries which name each other end the search.
    if (!found.has(edit)) found.set(edit, undefined).set(edit, judge(edit));
    return found.get(edit);
  }

  return undoneBy;
}
