import { groupsOf } from '../../base/grouping.ts';
import type { Question } from '../../base/question.ts';
import { shortHash } from '../../base/text/short-hash.ts';
import { refKey } from '../../model/object.ts';
import { couldPrecede, distinctDeletions, SOON_MS } from './infer-deletions.ts';
import { reconcile } from './reconcile.ts';
import { byTime, HOUR, MINUTE, SLACK_MS, type Deletion, type Log, type NodeWrite } from './records.ts';
import { differenceOf, evicts, type Difference } from './state.ts';

/** One writer's like change to many nodes, with the pods that it cost. With no writes, deletions of no known change. */
export interface Entry extends Difference {
  readonly time: number;
  readonly writes: NodeWrite[];
  readonly deletions: Deletion[];
}

export interface Account {
  /** All oldest first. */
  readonly writes: readonly NodeWrite[];
  readonly entries: readonly Entry[];
  /** The writes that were not worth making entries of. */
  readonly skipped: readonly NodeWrite[];
}

const WRITES_PER_SLICE = 5000;
/** How long a replacement may take to preempt. */
const REPLACEMENT_MS = 10 * MINUTE;

export function endOf({ time, writes }: Entry): number {
  return writes.at(-1)?.time ?? time;
}

/** It starts with the time, so an entry is found again without reading all. */
export function idOf({ time, writes: [write], deletions: [deletion] }: Entry): string {
  return `${time}-${shortHash(write ? `${write.node} ${write.after}` : `${deletion?.namespace} ${deletion?.name}`)}`;
}

/** Folded by default. One that deleted pods never is. */
export function isRoutine({ writes: [write], deletions }: Entry): boolean {
  if (!write) return deletions.every(({ cause }) => cause === 'preemption');
  return write.actor === 'routine' && deletions.length === 0;
}

function keyOf(write: NodeWrite, { added, removed }: Difference): string {
  const { manager, edit, event, within, isInferred } = write;
  return `${added.join()} ${removed.join()} ${manager} ${edit?.id} ${event} ${within?.from} ${isInferred}`;
}

function* grouped(writes: readonly NodeWrite[]): Question<Entry[]> {
  const entries: Entry[] = [];
  const [openChurn, openOthers] = [new Map<string, number>(), new Map<string, number>()];
  let minute = 0;
  const lastOfNode = new Map<string, number>();
  for (const [index, write] of writes.entries()) {
    if (index % WRITES_PER_SLICE === 0) yield;
    // Churn never pauses, so the clock ends its entries.
    if (minute !== (minute = Math.floor(write.time / MINUTE))) openChurn.clear();
    const open = write.actor === 'routine' ? openChurn : openOthers;
    const difference = differenceOf(write);
    const key = keyOf(write, difference);
    let at = open.get(key) ?? -1;
    const entry = entries[at];
    const isClose = entry && (write.edit ?? write.time - endOf(entry) <= SOON_MS);
    // Replaying the entries in order must give each node its changes in order.
    if (isClose && at > (lastOfNode.get(write.node) ?? -1)) entry.writes.push(write);
    else
      open.set(
        key,
        (at = entries.push({ time: write.time, ...difference, writes: [write], deletions: [] }) - 1),
      );
    lastOfNode.set(write.node, at);
  }
  return entries;
}

/** Gives each deletion to the change that caused it, and returns the rest. */
function attribute(entries: readonly Entry[], deletions: readonly Deletion[]): Deletion[] {
  if (deletions.length === 0) return [];
  const evicting = entries.filter(({ added }) => added.some(evicts));
  const placed = evicting.flatMap((entry) => entry.writes.map((write) => ({ entry, write })));
  const onNode = new Map(groupsOf(placed, ({ write }) => write.node).map((all) => [all[0].write.node, all]));
  const lastLoss = new Map<string, { readonly entry: Entry; readonly time: number }>();
  const causeOf = ({ cause, time, node, taint, by }: Deletion): Entry | undefined => {
    if (cause === 'preemption') {
      const loss = by && lastLoss.get(refKey(by));
      return loss && time - loss.time < REPLACEMENT_MS ? loss.entry : undefined;
    }
    if (taint === undefined) return undefined;
    if (node !== undefined) {
      const added = onNode.get(node)?.filter(({ entry }) => entry.added.includes(taint)) ?? [];
      const startOf = ({ write }: (typeof added)[number]): number => write.within?.from ?? write.time;
      return (
        added.findLast((each) => startOf(each) <= time) ??
        added.find((each) => startOf(each) <= time + SLACK_MS)
      )?.entry;
    }
    const added = evicting.filter(
      (entry) =>
        entry.added.includes(taint) && (entry.writes[0]?.within?.from ?? entry.time) <= time + SLACK_MS,
    );
    const near = added.filter((entry) =>
      couldPrecede({ ...entry.writes[0], time: entry.time }, time, endOf(entry)),
    );
    const [only, other] = near.length > 0 ? near : added;
    return other ? undefined : only;
  };
  return deletions.filter((deletion) => {
    const entry = causeOf(deletion);
    entry?.deletions.push(deletion);
    if (entry && deletion.workload) lastLoss.set(refKey(deletion.workload), { entry, time: deletion.time });
    return !entry;
  });
}

function uncaused(deletions: readonly Deletion[]): Entry[] {
  const entries: Entry[] = [];
  for (const alike of groupsOf(
    deletions,
    ({ cause, taint, isInferred }) => `${cause} ${taint} ${isInferred}`,
  )) {
    let entry: Entry | undefined;
    for (const deletion of alike) {
      const { time } = deletion;
      if (
        !entry ||
        time - (entry.deletions.at(-1)?.time ?? 0) > SOON_MS ||
        time - entry.time > REPLACEMENT_MS
      )
        entries.push((entry = { time, added: [], removed: [], writes: [], deletions: [] }));
      entry.deletions.push(deletion);
    }
  }
  return entries;
}

/** Complete from this time on. Churn that cannot have deleted a pod is most of the work, and is skipped unless wanted. */
export function* accountOf({ records, own }: Log, from: number, withRoutine = false): Question<Account> {
  const start = from - HOUR;
  const recorded: NodeWrite[] = [];
  const [seen, inferred]: [Deletion[], Deletion[]] = [[], []];
  for (const record of records) {
    // A toleration may hold off a deletion for days, so only churn is passed over.
    if (record.time < start && record.actor === 'routine') continue;
    if (record.type === 'write') recorded.push(record);
    else if (record.type === 'deletion') (record.isInferred ? inferred : seen).push(record);
  }
  const writes = yield* reconcile(recorded, own);
  const isWanted = ({ actor, after }: NodeWrite): boolean =>
    withRoutine || actor !== 'routine' || after.includes(':NoExecute');
  const entries = yield* grouped(writes.filter(isWanted));
  const rest = attribute(entries, distinctDeletions([...seen, ...inferred]).toSorted(byTime));
  return {
    writes,
    entries: [...entries, ...uncaused(rest)].toSorted(byTime),
    skipped: writes.filter((write) => !isWanted(write)),
  };
}
