import { UserError } from '@taintmap/core';
import type { ClusterIdentity } from '@taintmap/sources';
import { writerOf } from '@taintmap/sources/apply';
import { historyOf, mayBeNewer, summaryOf, undoOf, type History } from '@taintmap/sources/history';
import type { EditFlags } from '../../edit/flags.ts';
import { runEdit } from '../../edit/run-edit.ts';
import type { ExitCode } from '../../exit-code.ts';
import { openSource } from '../../source/open-source.ts';
import { note, warn } from '../../terminal/output.ts';

/** Undos are passed over, so that each run goes one edit further back and none brings a taint back by surprise. */
async function newestEdit(
  history: History,
  { id, context }: ClusterIdentity,
): Promise<{ id: string; doubt?: string }> {
  const { entries, damaged } = await history.list(id);
  for (const { message } of damaged) warn(message);
  const entry = entries.find(({ state, intent }) => state !== 'undone' && intent.plan.undoes === undefined);
  if (!entry)
    throw new UserError(
      'not-found',
      `The history has no edit to ${context} left to undo.`,
      'Run taintmap history to see what it holds.',
    );
  const newer = damaged.find((damage) => mayBeNewer(damage, entry));
  return {
    id: entry.intent.id,
    doubt: newer && `The damaged entry ${newer.id} may be a newer edit than this one.`,
  };
}

export async function run(flags: EditFlags, [named]: readonly string[]): Promise<ExitCode> {
  if (flags.filename) throw new UserError('invalid-input', 'Files have no history to undo.', 'Leave out -f.');
  const source = await openSource(flags, { watch: !flags.dryRun });
  const identity = await writerOf(source).identity();
  const history = historyOf(source);
  const { id, doubt } = named === undefined ? await newestEdit(history, identity) : { id: named };
  const found = await history.get(id, identity.id);
  const entry = found.retries === undefined ? found : await history.get(found.retries, identity.id);
  const { plan, notes } = undoOf(source.view(), entry);
  note(`Undoing ${entry.intent.id} by ${entry.intent.user}: ${summaryOf(entry)}`);
  for (const text of notes) note(text);
  return runEdit({ source, plan, doubt }, flags);
}
