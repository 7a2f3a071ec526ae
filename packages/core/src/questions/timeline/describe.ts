import { groupsOf } from '../../base/grouping.ts';
import { UNNAMED } from '../../cluster/audience.ts';
import type { View } from '../../cluster/view.ts';
import { refKey } from '../../model/object.ts';
import type { TimelineDetail, TimelineEntry } from '../../reports/schemas/timeline.ts';
import { isSameState, applyChanges } from '../../simulation/plan/apply-changes.ts';
import type { Edit } from '../../simulation/plan/plan.ts';
import { editsOf, reverseChanges } from '../../simulation/plan/reverse.ts';
import { endOf, idOf, isRoutine, type Entry } from './entries.ts';
import { byTime, type Deletion, type Log, type Recovery } from './records.ts';
import { CORDON, nodeStateOf, partsOf, taintOf, taintsOf } from './state.ts';
import { fateOf } from './workloads.ts';

function unique<T>(items: readonly (T | undefined)[]): T[] {
  return [...new Set(items)].filter((item) => item !== undefined);
}

function sourceOf({ writes: [write], deletions }: Entry): TimelineEntry['source'] {
  if (write?.edit) return 'history';
  return (write ? (write.isInferred ?? write.within) : deletions[0]?.isInferred) ? 'inferred' : 'watched';
}

/** With the first `most` of its nodes. */
export function describeEntry(entry: Entry, most: number): TimelineEntry {
  const { time, added, removed, writes, deletions } = entry;
  const [write] = writes;
  const names = unique((write ? writes : deletions).map(({ node }) => node)).toSorted();
  const isUnclear = write && added.length + removed.length === 0;
  const held = write
    ? unique(writes.flatMap(({ after }) => partsOf(after)))
    : unique(deletions.map(({ taint }) => taint));
  const evicted = deletions.filter(({ cause }) => cause === 'taint').length;
  return {
    id: idOf(entry),
    time,
    end: endOf(entry),
    source: sourceOf(entry),
    isRoutine: isRoutine(entry),
    type: write ? (write.event ?? (isUnclear ? 'written' : 'changed')) : 'deletions',
    manager: write?.manager,
    edit: write?.edit,
    within: write?.within,
    added: taintsOf(added),
    removed: taintsOf(removed),
    held: isUnclear || !write ? taintsOf(held) : [],
    cordoned: added.includes(CORDON) || (removed.includes(CORDON) ? false : undefined),
    nodes: { count: names.length, names: names.slice(0, most) },
    pools: unique(writes.map(({ pool }) => pool)).toSorted(),
    evicted,
    preempted: deletions.length - evicted,
  };
}

/** Puts back what the entry changed, on the nodes where nobody has changed that since. */
function revertOf(view: View, { writes }: Entry): Edit[] {
  const intents = writes.flatMap(({ node: name, uid, before, after, event }) => {
    const node = view.node(name);
    const changes = reverseChanges(nodeStateOf(before), nodeStateOf(after));
    return !event && node?.uid === uid && !isSameState(node, applyChanges(node, changes))
      ? [{ name, uid, changes }]
      : [];
  });
  return editsOf(intents);
}

/** Describes entries in full. */
export function describerOf(view: View, { records }: Log): (entry: Entry) => TimelineDetail {
  const all = records.filter((record): record is Recovery => record.type === 'recovery').toSorted(byTime);
  const recoveries = new Map(
    groupsOf(all, ({ workload }) => refKey(workload)).map((each) => [refKey(each[0].workload), each]),
  );
  const ownerOf = ({ workload, namespace }: Deletion): string => (workload ? refKey(workload) : namespace);
  return (entry) => ({
    ...describeEntry(entry, Infinity),
    // What is inferred of a node is a part of its state, never all of it.
    states: groupsOf(
      entry.writes.filter(({ isInferred }) => !isInferred),
      ({ before, after }) => `${before} ${after}`,
    ).map((alike) => ({
      nodes: alike.map(({ node }) => node).toSorted(),
      before: nodeStateOf(alike[0].before),
      after: nodeStateOf(alike[0].after),
    })),
    workloads: groupsOf(
      entry.deletions.filter(({ workload }) => workload !== UNNAMED),
      ownerOf,
    )
      .map((lost) => {
        const [{ workload, namespace }] = lost;
        const last = lost.at(-1)?.time ?? 0;
        const recovery = recoveries.get(ownerOf(lost[0]))?.find(({ time }) => time >= last);
        const pods = lost.map(({ name, node, time, cause, taint, by }) => ({
          namespace,
          name,
          node,
          time,
          cause,
          taint: taint === undefined ? undefined : taintOf(taint),
          by,
        }));
        return { namespace, workload, fate: fateOf(view, lost, recovery), pods };
      })
      .toSorted(
        (a, b) =>
          Number(a.fate.state === 'whole') - Number(b.fate.state === 'whole') ||
          b.pods.length - a.pods.length,
      ),
    revert: revertOf(view, entry),
  });
}
