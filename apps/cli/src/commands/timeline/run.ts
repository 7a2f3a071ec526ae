import { answer, CONTROLLER_KINDS } from '@taintmap/core';
import { POOL_KINDS } from '@taintmap/core/pools';
import { entryDoc, timelineJsonOf, toMarkdown, utcTime } from '@taintmap/core/reports';
import type { TimelineFilter } from '@taintmap/core/schemas';
import { detailsOf } from '@taintmap/core/timeline';
import { readTimeline } from '@taintmap/sources/timeline';
import { EXIT, type ExitCode } from '../../exit-code.ts';
import type { SourceFlags } from '../../source/flags.ts';
import { openSource } from '../../source/open-source.ts';
import { note, print, printJson, printLines } from '../../terminal/output.ts';
import { basisLines, timelineLines } from './text.ts';

interface TimelineFlags extends SourceFlags, TimelineFilter {
  readonly since?: number;
  readonly all?: boolean;
  readonly output: 'text' | 'json' | 'markdown';
}

const MOST_ENTRIES = 30;

export async function run(flags: TimelineFlags): Promise<ExitCode> {
  const { node, key, writer, workload, since = Infinity, output } = flags;
  const source = await openSource(flags, {
    kinds: ['Node', 'Pod', ...CONTROLLER_KINDS, ...POOL_KINDS],
    recall: false,
  });
  const { view, log, basis: known, now } = await readTimeline(source);
  const from = now - since;
  const basis = { ...known, gaps: known.gaps.filter(({ to }) => to > from) };
  const isWhole = output === 'json' || flags.all;
  const choice = { node, key, writer, workload, from, to: Infinity, isExact: true, routine: isWhole };
  const found = answer(detailsOf(view, log, choice, isWhole ? Infinity : MOST_ENTRIES));

  if (output === 'json') await printJson(timelineJsonOf(found.details, basis));
  else if (output === 'text') await printLines(timelineLines(found, basis, now));
  else {
    await print(found.details.map((detail) => toMarkdown(entryDoc(detail, utcTime))).join('\n'));
    for (const line of basisLines(found, basis)) note(line);
  }
  return EXIT.done;
}
