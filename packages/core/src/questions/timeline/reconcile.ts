import { groupsOf } from '../../base/grouping.ts';
import type { Question } from '../../base/question.ts';
import { OWN_MANAGER } from './actors.ts';
import { byTime, HOUR, MINUTE, SLACK_MS, type NodeWrite, type OwnWrite } from './records.ts';

const NODES_PER_SLICE = 500;

/** Versions order what several servers saw. They start again in a restored cluster, so a long time counts for more. */
function inOrder(a: NodeWrite, b: NodeWrite): number {
  const isNear = Math.abs((a.within?.to ?? a.time) - (b.within?.to ?? b.time)) < HOUR;
  if (!isNear || !a.version || !b.version) return byTime(a, b);
  return a.version - b.version || Number(Boolean(a.within)) - Number(Boolean(b.within));
}

/** Each change once. Of a gap, only what no other server saw is left. */
function distinct(writes: readonly NodeWrite[]): NodeWrite[] {
  const kept: NodeWrite[] = [];
  for (const write of writes.toSorted(inOrder)) {
    const last = kept.at(-1);
    if (
      last &&
      (write.version ? write.version === last.version : write.event === 'left' && last.event === 'left')
    )
      continue;
    const isOverlap = last && write.within && (last.within?.to ?? last.time) > write.within.from - SLACK_MS;
    if (!isOverlap) kept.push(write);
    else if (last.after !== write.after) kept.push({ ...write, before: last.after });
  }
  return kept;
}

function covers({ within }: NodeWrite, time: number): boolean {
  return within !== undefined && time >= within.from - SLACK_MS && time <= within.to;
}

/** Puts our own write in the place of its sighting, or into the gap in which it was made. */
function addOwn(writes: NodeWrite[], own: OwnWrite): void {
  const { time, before, after, edit } = own;
  const isSighting = (write: NodeWrite): boolean =>
    !write.edit &&
    write.before === before &&
    write.after === after &&
    (write.manager ?? OWN_MANAGER) === OWN_MANAGER &&
    (covers(write, time) || (write.time > time - SLACK_MS && write.time < time + MINUTE));
  const seen = writes.findIndex(isSighting);
  const sighting = writes[seen];
  if (sighting) {
    writes[seen] = {
      ...sighting,
      time: sighting.within ? time : sighting.time,
      actor: 'person',
      manager: OWN_MANAGER,
      within: undefined,
      edit,
    };
    return;
  }
  if (!own.isConfirmed) return;
  const at = writes.findLastIndex((write) => covers(write, time) && !write.event);
  const gap = writes[at];
  if (!gap?.within) {
    writes.splice(writes.findLastIndex((write) => write.time <= time) + 1, 0, own);
    return;
  }
  const earlier = {
    ...gap,
    time: time - 1,
    manager: undefined,
    after: before,
    within: { from: gap.within.from, to: time - 1 },
  };
  const later = {
    ...gap,
    time: Math.max(gap.time, time),
    before: after,
    within: { from: time, to: gap.within.to },
  };
  // The rest of the gap stays, even if it is empty now: the next edit may have been made in it too.
  writes.splice(at, 1, earlier, own, later);
}

function ofNode(writes: readonly NodeWrite[], own: readonly OwnWrite[]): NodeWrite[] {
  const seen = distinct(writes.filter(({ isInferred }) => !isInferred));
  for (const write of own) addOwn(seen, write);
  const isOwn = ({ manager, time }: NodeWrite): boolean =>
    manager === OWN_MANAGER && own.some((write) => Math.abs(write.time - time) < MINUTE);
  const inferred = writes.filter((write) => write.isInferred && !isOwn(write));
  const all = seen.filter(({ before, after }) => before !== after);
  for (const [write] of groupsOf(inferred, ({ time, after }) => `${time} ${after}`))
    all.splice(all.findLastIndex(({ time }) => time <= write.time) + 1, 0, write);
  // Two clocks may disagree, and a node's changes must still come in their order.
  let last = -Infinity;
  return all.map((write) => {
    last = Math.max(last + 1, write.time);
    return last === write.time ? write : { ...write, time: last };
  });
}

/** One account of what every server recorded and the edit history holds, oldest first. */
export function* reconcile(writes: readonly NodeWrite[], own: readonly OwnWrite[]): Question<NodeWrite[]> {
  const all: NodeWrite[] = [];
  const isOwn = (write: NodeWrite): write is OwnWrite => write.edit !== undefined;
  // A file may give a node no UID.
  for (const [index, group] of groupsOf([...writes, ...own], ({ uid, node }) => uid || node).entries()) {
    if (index % NODES_PER_SLICE === 0) yield;
    for (const write of ofNode(
      group.filter((each) => !isOwn(each)),
      group.filter(isOwn),
    ))
      all.push(write);
  }
  return all.toSorted(byTime);
}
