import { compareText } from '@taintmap/core';
import { describeChange } from '@taintmap/core/plan';
import { isDone, mayHaveChanged, openHistory, summaryOf, type Entry } from '@taintmap/sources/history';
import { EXIT, type ExitCode } from '../../exit-code.ts';
import type { SourceFlags } from '../../source/flags.ts';
import { note, printJson, printLines, warn } from '../../terminal/output.ts';
import { table, type Cell } from '../../terminal/table.ts';

interface HistoryFlags extends SourceFlags {
  readonly output: 'text' | 'json';
}

const STYLES = {
  applied: 'green',
  partial: 'yellow',
  interrupted: 'red',
  undone: 'dim',
  running: 'cyan',
} as const;

/** To the second, as Kubernetes writes a time. */
function timeOf({ intent }: Entry): string {
  return `${intent.time.slice(0, 19)}Z`;
}

function jsonOf(entry: Entry): object {
  const { intent, state, undoneBy } = entry;
  const { id, context, user, reason, plan } = intent;
  const nodes = entry.nodes.toSorted((a, b) => compareText(a.name, b.name));
  return {
    id,
    time: timeOf(entry),
    context,
    cluster: plan.cluster,
    user,
    reason,
    state,
    undoes: plan.undoes,
    undoneBy,
    changes: nodes.filter(mayHaveChanged).map(({ name, uid, status, before, after }) => ({
      ...describeChange(name, before, after),
      uid,
      ...(status === 'unknown' && { unconfirmed: true }),
    })),
    errors: nodes
      .filter((node) => !isDone(node))
      .map(({ name, status, message = status }) => ({ node: name, message })),
  };
}

function rowOf(entry: Entry): Cell[] {
  const { id, context, user, reason } = entry.intent;
  return [
    id,
    timeOf(entry),
    context,
    user,
    { text: entry.state, style: STYLES[entry.state] },
    summaryOf(entry),
    reason,
  ];
}

export async function run({ context, demo, output }: HistoryFlags): Promise<ExitCode> {
  // The demo's edits end with the process that made them.
  const { entries: all, damaged } = demo ? { entries: [], damaged: [] } : await openHistory().list();
  const entries = all.filter(({ intent }) => (context ?? intent.context) === intent.context);
  for (const { message, file } of damaged) warn(`${message} See ${file}.`);
  if (output === 'json')
    await printJson({
      edits: entries.map(jsonOf),
      damaged: damaged.map(({ file, message }) => ({ file, message })),
    });
  else if (entries.length === 0) note('No edits yet.');
  else
    await printLines(table(['ID', 'TIME', 'CONTEXT', 'USER', 'STATE', 'EDIT', 'REASON'], entries.map(rowOf)));
  return EXIT.done;
}
