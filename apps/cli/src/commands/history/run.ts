import { compareText, groupsOf } from '@taintmap/core';
import { describeChange } from '@taintmap/core/plan';
import {
  isDone,
  mayHaveChanged,
  openHistory,
  placeOf,
  summaryOf,
  type Entry,
  type NodeResult,
} from '@taintmap/sources/history';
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

function byName(a: NodeResult, b: NodeResult): number {
  return compareText(a.name, b.name);
}

function jsonOf(entry: Entry): object {
  const { intent, state, undoneBy, retries, retriedBy } = entry;
  const { id, context, server, user, reason, plan } = intent;
  return {
    id,
    time: timeOf(entry),
    context,
    cluster: plan.cluster,
    server,
    user,
    reason,
    state,
    undoes: plan.undoes,
    undoneBy,
    retries,
    retriedBy,
    changes: entry.nodes
      .filter(mayHaveChanged)
      .toSorted(byName)
      .map(({ name, uid, status, before, after }) => ({
        ...describeChange(name, before, after),
        uid,
        ...(status === 'unknown' && { unconfirmed: true }),
      })),
    errors: entry.results
      .toSorted(byName)
      .filter((node) => !isDone(node))
      .map(({ name, status, message = status }) => ({ node: name, message })),
  };
}

/** The names that stand for more than one cluster. */
function ambiguousContexts(entries: readonly Entry[]): Set<string> {
  const groups = groupsOf(
    entries.map(({ intent }) => intent),
    ({ context }) => context,
  );
  const mixed = groups.filter(([first, ...rest]) =>
    rest.some(({ plan }) => plan.cluster !== first.plan.cluster),
  );
  return new Set(mixed.map(([{ context }]) => context));
}

function rowOf(entry: Entry, ambiguous: ReadonlySet<string>): Cell[] {
  const { id, context, user, reason } = entry.intent;
  return [
    id,
    timeOf(entry),
    ambiguous.has(context) ? placeOf(entry.intent) : context,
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
  const ambiguous = ambiguousContexts(entries);
  for (const { message, file } of damaged) warn(`${message} See ${file}.`);
  if (output === 'json')
    await printJson({
      edits: entries.map(jsonOf),
      damaged: damaged.map(({ file, message }) => ({ file, message })),
    });
  else if (entries.length === 0) note('No edits yet.');
  else
    await printLines(
      table(
        ['ID', 'TIME', 'CONTEXT', 'USER', 'STATE', 'EDIT', 'REASON'],
        entries.map((entry) => rowOf(entry, ambiguous)),
      ),
    );
  return EXIT.done;
}
