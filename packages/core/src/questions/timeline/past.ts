import { groupsOf } from '../../base/grouping.ts';
import type { Question } from '../../base/question.ts';
import type { Dispute, Incident, Past } from '../../cluster/past.ts';
import { refKey } from '../../model/object.ts';
import { accountOf, idOf, type Entry } from './entries.ts';
import { HOUR, type Log, type NodeWrite } from './records.ts';
import { CORDON, differenceOf, taintOf } from './state.ts';

const FEWEST_ROUNDS = 3;

function incidentOf(entry: Entry, since: number): Incident[] {
  const { time, writes, deletions } = entry;
  const [write] = writes;
  const taint = deletions.find((deletion) => deletion.taint)?.taint;
  if (!write || write.actor === 'routine' || !taint || (deletions.at(-1)?.time ?? 0) < since) return [];
  const owners = deletions.map(
    ({ workload, namespace, name }) => workload ?? { kind: 'Pod', namespace, name },
  );
  const workloads = groupsOf(owners, refKey).map((all) => ({ workload: all[0], pods: all.length }));
  return [
    {
      id: idOf(entry),
      time,
      writer: write.edit?.user ?? write.manager,
      isOwn: write.edit !== undefined,
      taint: taintOf(taint),
      nodes: writes.map(({ node }) => node).toSorted(),
      workloads: workloads.toSorted((a, b) => b.pods - a.pods),
    },
  ];
}

interface Move {
  readonly write: NodeWrite;
  readonly taint: string;
  readonly adds: boolean;
}

function managersOf(moves: readonly Move[], adds: boolean): string[] {
  return [...new Set(moves.flatMap((move) => (move.adds === adds && move.write.manager) || []))].toSorted();
}

function roundsOf(moves: readonly Move[]): number {
  return moves.filter(({ adds }) => adds).length;
}

/** Taking off a node's last taint leaves no writer. A person who does that again and again knows of it. */
function isDispute(moves: readonly Move[]): boolean {
  if (roundsOf(moves) < FEWEST_ROUNDS || moves.every(({ write }) => write.actor === 'routine')) return false;
  const [adders, removers] = [managersOf(moves, true), managersOf(moves, false)];
  if (removers.length > 0) return removers.some((manager) => !adders.includes(manager));
  return moves.every(({ adds, write }) => !adds || write.actor === 'program');
}

function disputesOf(writes: readonly NodeWrite[]): Dispute[] {
  const moves = writes.flatMap((write) => {
    const { added, removed } = differenceOf(write);
    return [...added, ...removed]
      .filter((part) => part !== CORDON)
      .map((taint) => ({ write, taint, adds: added.includes(taint) }));
  });
  const disputed = groupsOf(moves, ({ write, taint }) => `${write.uid} ${taint}`).filter(isDispute);
  return groupsOf(disputed, ([{ taint }]) => taint).map((byNode) => ({
    taint: taintOf(byNode[0][0].taint),
    nodes: byNode.map(([{ write }]) => write.node).toSorted(),
    adders: managersOf(byNode.flat(), true),
    removers: managersOf(byNode.flat(), false),
    rounds: Math.max(...byNode.map(roundsOf)),
  }));
}

export function* pastOf({ records, own }: Log, now: number): Question<Past> {
  const since = now - HOUR;
  // This is asked often, and a change that is older than a day is no longer recent, whatever it still deletes.
  const isRecent = ({ time }: { readonly time: number }): boolean => time > now - 24 * HOUR;
  const { entries, writes } = yield* accountOf(
    { records: records.filter(isRecent), own: own.filter(isRecent) },
    now,
  );
  return {
    incidents: entries.flatMap((entry) => incidentOf(entry, since)).toReversed(),
    disputes: disputesOf(writes.filter(({ time }) => time >= since)),
  };
}
