import { groupsOf } from '../../base/grouping.ts';
import type { Question } from '../../base/question.ts';
import { UNNAMED } from '../../cluster/audience.ts';
import type { View } from '../../cluster/view.ts';
import { nameKey } from '../../model/object.ts';
import type { Timeline, TimelineDetail, TimelineFilter } from '../../reports/schemas/timeline.ts';
import { describeEntry, describerOf } from './describe.ts';
import { accountOf, endOf, idOf, isRoutine, type Account, type Entry } from './entries.ts';
import { lanesOf, STEPS } from './lanes.ts';
import { unboundPods } from './pod-recorder.ts';
import { byTime, type Log, type NodeWrite, type PendingCount, type Period } from './records.ts';
import { seenAccount } from './seen.ts';
import { changedParts, CORDON, partsOf, taintOf } from './state.ts';

const FEW_NODES = 5;
const MOST_LANES = 40;
const ENTRIES_PER_SLICE = 1000;

export interface Choice extends TimelineFilter, Period {
  /** A name must be the whole of a node's or key's, where otherwise any part will do. */
  readonly isExact?: boolean;
}

function matcher(wanted: string | undefined, isExact = false): (text: string | undefined) => boolean {
  if (!wanted) return () => true;
  const lower = wanted.toLowerCase();
  return (text) => (isExact ? text === wanted : (text?.toLowerCase().includes(lower) ?? false));
}

function partMatcher({ key, isExact }: Choice): (part: string) => boolean {
  const matches = matcher(key, isExact);
  return (part) => !key || matches(isExact && part !== CORDON ? taintOf(part).key : part);
}

/** Newest first, with the routine ones among them. */
function chosen(entries: readonly Entry[], choice: Choice): Entry[] {
  const { from, to, node, key, writer, workload, isExact } = choice;
  const [hasNode, hasPart] = [matcher(node, isExact), partMatcher(choice)];
  const [isWriter, isWorkload] = [matcher(writer), matcher(workload, isExact)];
  const partsIn = ({ added, removed, writes, deletions }: Entry): readonly string[] =>
    added.length + removed.length > 0
      ? [...added, ...removed]
      : [...writes.flatMap(({ after }) => partsOf(after)), ...deletions.flatMap(({ taint }) => taint ?? [])];
  const isChosen = (entry: Entry): boolean => {
    const { time, writes, deletions } = entry;
    const [write] = writes;
    return (
      time <= to &&
      Math.max(endOf(entry), deletions.at(-1)?.time ?? 0) >= from &&
      (!node || [...writes, ...deletions].some((each) => hasNode(each.node))) &&
      (!key || partsIn(entry).some(hasPart)) &&
      (isWriter(write?.manager) || isWriter(write?.edit?.user)) &&
      (!workload ||
        deletions.some(
          (each) =>
            each.workload !== UNNAMED &&
            [each, each.workload ?? each].some(({ namespace, name }) => isWorkload(nameKey(namespace, name))),
        ))
    );
  };
  return entries.filter(isChosen).toReversed();
}

/** Before anything was counted, the pods that still wait tell since when. */
function pendingOf(view: View, { records }: Log, { from, to }: Period): Timeline['pending'] {
  const counts = records.filter((each): each is PendingCount => each.type === 'pending').toSorted(byTime);
  const starts = unboundPods(view)
    .map(({ created }) => created ?? view.now)
    .toSorted((a, b) => a - b);
  const all = [
    ...starts
      .map((time, index) => ({ time, pods: index + 1 }))
      .filter(({ time }) => time < (counts[0]?.time ?? Infinity)),
    ...counts,
    { time: Math.max(view.now, counts.at(-1)?.time ?? 0), pods: starts.length },
  ];
  const first = { time: from, pods: all.findLast(({ time }) => time <= from)?.pods ?? 0 };
  const inside = all.filter(({ time }) => time > from && time <= to);
  const steps = groupsOf(inside, ({ time }) => Math.floor(((time - from) / (to - from)) * STEPS));
  // Of each step, its peak and where it ends.
  const points = steps.flatMap((step) => [
    ...new Set([step.reduce((a, b) => (b.pods > a.pods ? b : a)), step.at(-1) ?? step[0]]),
  ]);
  return [first, ...points.map(({ time, pods }) => ({ time, pods }))];
}

function isUnfolded({ routine, key }: Choice): boolean {
  return routine ?? Boolean(key);
}

/** The entries to list, and how many routine changes to single nodes that leaves out. */
function* listOf(
  view: View,
  log: Log,
  choice: Choice,
): Question<{ account: Account; entries: Entry[]; folded: number }> {
  const account = seenAccount(view, yield* accountOf(log, choice.from, isUnfolded(choice)));
  const all = chosen(account.entries, choice);
  if (isUnfolded(choice)) return { account, entries: all, folded: 0 };
  const { from, to, node, key, writer, workload, isExact } = choice;
  const [hasNode, isWriter, hasPart] = [matcher(node, isExact), matcher(writer), partMatcher(choice)];
  const isChosen = (write: NodeWrite): boolean =>
    write.time >= from &&
    write.time <= to &&
    hasNode(write.node) &&
    isWriter(write.manager) &&
    (!key || changedParts(write).some(hasPart));
  const skipped = workload ? 0 : account.skipped.filter(isChosen).length;
  const folded = all.filter(isRoutine).reduce((sum, { writes }) => sum + Math.max(1, writes.length), skipped);
  return { account, entries: all.filter((entry) => !isRoutine(entry)), folded };
}

/** The lanes, and one page of the list. */
export function* timelineOf(
  view: View,
  log: Log,
  choice: Choice,
  { offset, limit }: { readonly offset: number; readonly limit: number },
): Question<Pick<Timeline, 'entries' | 'folded' | 'lanes' | 'pending' | 'deleted' | 'earlier'>> {
  const { from, to, node, isExact } = choice;
  const { account, entries, folded } = yield* listOf(view, log, choice);
  const withRoutine = isUnfolded(choice);
  const lanes = yield* lanesOf(view, account.writes, entries, {
    from,
    to,
    withRoutine,
    hasNode: matcher(node, isExact),
    hasPart: partMatcher(choice),
  });
  return {
    entries: {
      total: entries.length,
      items: entries.slice(offset, offset + limit).map((entry) => describeEntry(entry, FEW_NODES)),
    },
    folded,
    deleted: entries.reduce((sum, { deletions }) => sum + deletions.length, 0),
    earlier: chosen(account.entries, { ...choice, from: -Infinity, to: from }).find(
      (entry) => !isRoutine(entry),
    )?.time,
    lanes: { total: lanes.length, items: lanes.slice(0, MOST_LANES) },
    pending: pendingOf(view, log, choice),
  };
}

/** The newest entries in full, with a count of the routine ones that were left out. */
export function* detailsOf(
  view: View,
  log: Log,
  choice: Choice,
  limit = Infinity,
): Question<{ readonly details: TimelineDetail[]; readonly total: number; readonly folded: number }> {
  const { entries, folded } = yield* listOf(view, log, choice);
  const describe = describerOf(view, log);
  const details: TimelineDetail[] = [];
  for (const entry of entries.slice(0, limit))
    if (details.push(describe(entry)) % ENTRIES_PER_SLICE === 0) yield;
  return { details, total: entries.length, folded };
}

export function* detailOf(view: View, log: Log, id: string): Question<TimelineDetail | undefined> {
  const time = Number.parseInt(id, 10);
  for (const withRoutine of [false, true]) {
    const { entries } = seenAccount(view, yield* accountOf(log, time || view.now, withRoutine));
    const entry = entries.find((each) => each.time === time && idOf(each) === id);
    if (entry && (withRoutine || !isRoutine(entry))) return describerOf(view, log)(entry);
  }
  return undefined;
}
