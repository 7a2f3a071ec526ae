import { answer, listed, UserError } from '@taintmap/core';
import { compareLaidOver, compareSources, type Comparison } from '@taintmap/core/diff';
import { diffDoc, diffJsonOf, diffOf, diffReportOf, toMarkdown } from '@taintmap/core/reports';
import type { Source } from '@taintmap/sources';
import { withSkippedFiles } from '@taintmap/sources/files';
import { CHECK_EXIT, EXIT, type ExitCode } from '../../exit-code.ts';
import { isLaidOver, type SourceFlags } from '../../source/flags.ts';
import { SCHEDULING_KINDS } from '../../source/kinds.ts';
import { openSource } from '../../source/open-source.ts';
import { requireNodes } from '../../source/require-nodes.ts';
import { requireEveryWorkload } from '../../source/skipped-files.ts';
import { documentLines, MOST_ROWS } from '../../terminal/document.ts';
import { print, printJson, printLines } from '../../terminal/output.ts';

interface DiffFlags extends SourceFlags {
  readonly check?: boolean;
  readonly readOnly?: boolean;
  readonly output: 'text' | 'json' | 'markdown';
}

interface Compared {
  readonly comparison: Comparison;
  readonly names: readonly [old: string, next: string];
  readonly sources: readonly Source[];
}

const CONTEXT = 'context:';

function misuse(message: string): UserError {
  return new UserError(
    'invalid-input',
    message,
    'Use taintmap diff -f PATH with --context NAME or --base PATH, or else taintmap diff OLD NEW, each a file, a folder or context:NAME.',
  );
}

async function pullRequest(flags: DiffFlags): Promise<Compared> {
  if (!isLaidOver(flags))
    throw misuse(
      flags.filename ? 'No cluster is named to lay the files over.' : 'There is nothing to compare.',
    );
  const source = await openSource(flags, { kinds: SCHEDULING_KINDS, dryRun: !flags.readOnly });
  const base = source.base ?? source;
  requireNodes(base.view(), 'A diff');
  const files = listed((flags.filename ?? []).map((path) => (path === '-' ? 'standard input' : path)));
  const comparison = answer(compareLaidOver(base.view(), source.view()));
  return { comparison, names: [base.status().name, files], sources: [source] };
}

function openSide({ managementContext, ...flags }: DiffFlags, side: string): Promise<Source> {
  const chosen = side.startsWith(CONTEXT)
    ? { context: side.slice(CONTEXT.length), managementContext }
    : { filename: [side] };
  return openSource({ ...flags, ...chosen }, { kinds: SCHEDULING_KINDS });
}

async function twoSources(flags: DiffFlags, sides: readonly string[]): Promise<Compared> {
  const [old, next, ...more] = sides;
  if (old === undefined || next === undefined || more.length > 0)
    throw misuse(`A diff has two sides, and was given ${sides.length}.`);
  if ((flags.filename ?? flags.context ?? flags.base ?? flags.demo) !== undefined)
    throw misuse(
      'OLD and NEW name both sides, so -f, --context, --base and --demo have no place beside them.',
    );
  // An empty name would stand for the current context.
  if (sides.some((side) => side === '' || side === CONTEXT)) throw misuse('A side has an empty name.');
  if (old === '-' && next === '-') throw misuse('Both sides name standard input.');
  const sources = await Promise.all([openSide(flags, old), openSide(flags, next)]);
  const comparison = answer(compareSources(sources[0].view(), sources[1].view()));
  return { comparison, names: [old, next], sources };
}

export async function run(flags: DiffFlags, sides: readonly string[]): Promise<ExitCode> {
  const { comparison, names, sources } = await (sides.length > 0
    ? twoSources(flags, sides)
    : pullRequest(flags));
  const diff = answer(diffOf(withSkippedFiles(comparison, sources)));
  if (flags.output === 'json') await printJson(diffJsonOf(diff));
  else {
    const doc = diffDoc(answer(diffReportOf(diff, MOST_ROWS)), ...names);
    await (flags.output === 'markdown' ? print(toMarkdown(doc)) : printLines(documentLines(doc)));
  }
  if (!flags.check) return EXIT.done;
  sources.forEach(requireEveryWorkload);
  return CHECK_EXIT[diff.check];
}
