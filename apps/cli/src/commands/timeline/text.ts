import { counted, formatSeconds, listed, nameKey, printable } from '@taintmap/core';
import { basisNotes, entryTitle, fateWords, lossOf, utcTime, writerOf } from '@taintmap/core/reports';
import type { TimelineBasis, TimelineDetail } from '@taintmap/core/schemas';
import { paint } from '../../terminal/colour.ts';
import { table } from '../../terminal/table.ts';

interface Found {
  readonly details: readonly TimelineDetail[];
  readonly total: number;
  readonly folded: number;
}

const MOST_WORKLOADS = 8;
const MOST_GAPS = 5;

function* entryLines(detail: TimelineDetail, now: number): Iterable<string> {
  const { time, source, within, nodes, pools, edit, workloads } = detail;
  const age = `${formatSeconds(Math.round((now - time) / 1000))} ago`;
  const writer = writerOf(detail);
  const who = writer ? `${within ? 'last written by' : 'by'} ${writer}` : 'writer not recorded';
  yield paint(
    'dim',
    printable(`${utcTime(time)} (${age}), ${who}${source === 'inferred' ? ', inferred' : ''}`),
  );
  yield paint('bold', printable(entryTitle(detail)));
  if (nodes.count > 1)
    yield printable(`  ${listed(nodes.names, 5)}${pools.length > 0 ? `, of ${listed(pools)}` : ''}`);
  if (within) yield `  At some time in the gap from ${utcTime(within.from)} to ${utcTime(within.to)}`;
  if (edit) yield printable(`  Edit ${edit.id}${edit.reason ? `: ${edit.reason}` : ''}`);
  const loss = lossOf(detail);
  if (loss) yield `  ${paint('red', loss)}`;
  const rows = workloads.slice(0, MOST_WORKLOADS).map(({ namespace, workload, pods, fate }) => [
    workload
      ? `${workload.kind} ${nameKey(namespace, workload.name)}`
      : listed(
          pods.map(({ name }) => nameKey(namespace, name)),
          1,
        ),
    counted(pods.length, 'pod'),
    fateWords(fate),
  ]);
  for (const line of table([], rows)) yield `    ${line}`;
  if (workloads.length > rows.length)
    yield `    and ${counted(workloads.length - rows.length, 'more workload')}`;
  yield '';
}

/** What was left out, and what the rest is based on. */
export function basisLines({ details, total, folded }: Found, basis: TimelineBasis): string[] {
  const hidden = [
    ...(total > details.length ? [counted(total - details.length, 'older entry', 'older entries')] : []),
    ...(folded > 0 ? [`${counted(folded, 'routine change')} by conditions and autoscalers`] : []),
  ];
  const gaps = basis.gaps.toReversed().map(({ from, to }) => `from ${utcTime(from)} to ${utcTime(to)}`);
  return [
    ...(hidden.length > 0 ? [`Add --all for ${listed(hidden)}.`] : []),
    ...basisNotes(basis, utcTime),
    ...(gaps.length > 0 ? [`Nothing was watching ${listed(gaps, MOST_GAPS)}.`] : []),
    ...basis.notChecked.map((line) => `Not checked: ${line}`),
  ];
}

export function* timelineLines(found: Found, basis: TimelineBasis, now: number): Iterable<string> {
  if (found.details.length === 0) yield 'No such change is known.';
  for (const detail of found.details) yield* entryLines(detail, now);
  yield* basisLines(found, basis).map(printable);
}
