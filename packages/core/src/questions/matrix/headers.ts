import { compareText } from '../../base/compare.ts';
import { memoize } from '../../base/memoize.ts';
import type { ObjectRef } from '../../model/object.ts';
import { isPending, type Node } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { bareTaint, classOfTaint, formatTaint } from '../../model/taints/identity.ts';
import { columnIdOf, nodesOf, taintSetsOf, type Column } from './columns.ts';
import { isLonePod, pendingAmong, rowIdOf, type Row } from './rows.ts';
import type { Views } from './spec.ts';
import { taintChangesOf } from './staged.ts';

export interface RowHeader extends ObjectRef {
  readonly id: string;
  /** The key that opens the workload, or the workload that this pod belongs to. */
  readonly workload: string;
  readonly variant?: number;
  /** Absent on a row that has nothing to open. */
  readonly isOpen?: boolean;
  /** It stands under its workload's row. */
  readonly isNested: boolean;
  readonly pods: number;
  readonly pending: number;
}

export interface HeaderTaint {
  readonly taint: Taint;
  /** How many of the column's nodes have it. */
  readonly nodes: number;
  readonly staged?: 'added' | 'removed';
}

export interface ColumnHeader {
  readonly id: string;
  /** The ID that opens the group, or the group that this node belongs to. */
  readonly group: string;
  /** The pool's name or the label's value. */
  readonly title?: string;
  /** Only on a node's column. */
  readonly node?: string;
  /** The name of a group's one node. */
  readonly onlyNode?: string;
  /** Absent on a node's column. */
  readonly isOpen?: boolean;
  readonly nodes: number;
  /** The plan's changes first, then the most widespread. */
  readonly taints: readonly HeaderTaint[];
  /** How many more were left out. */
  readonly moreTaints: number;
}

export function rowHeaderOf(row: Row): RowHeader {
  const { branch, leaf, fold } = row;
  const { kind, namespace, name } = leaf ?? branch.workload;
  const canOpen = !leaf && branch.pods.length > 0 && !isLonePod(branch);
  return {
    id: rowIdOf(row),
    workload: branch.workload.key,
    kind,
    namespace,
    name,
    variant: leaf ? undefined : branch.variant,
    isOpen: canOpen ? fold === 'open' : undefined,
    isNested: leaf !== undefined && fold === 'open',
    pods: leaf ? 1 : branch.pods.length,
    pending: leaf ? Number(isPending(leaf)) : pendingAmong(branch.pods).length,
  };
}

/** A single node shows its taints as they are; several show the autoscaler's without their timestamps. */
function shownForm(nodes: readonly Node[]): (taint: Taint) => Taint {
  return nodes.length === 1 ? bareTaint : classOfTaint;
}

const countedTaints = memoize((nodes: readonly Node[]): readonly HeaderTaint[] => {
  const counts = new Map<string, { taint: Taint; nodes: number }>();
  for (const set of taintSetsOf(nodes)) {
    for (const taint of set.taints.map(shownForm(nodes))) {
      const text = formatTaint(taint);
      counts.set(text, { taint, nodes: (counts.get(text)?.nodes ?? 0) + set.nodes.length });
    }
  }
  return [...counts]
    .toSorted(([a, x], [b, y]) => y.nodes - x.nodes || compareText(a, b))
    .map(([, counted]) => counted);
});

/** These nodes' taints, with those that the plan adds or removes marked. */
function headerTaintsOf(views: Views, nodes: readonly Node[]): readonly HeaderTaint[] {
  const taints = countedTaints(nodes);
  const changes = taintChangesOf(views, nodes);
  if (changes.length === 0) return taints;
  const missingFrom = (list: readonly Taint[], others: readonly Taint[]): [string, Taint][] =>
    list
      .filter((taint) => !others.some((other) => formatTaint(other) === formatTaint(taint)))
      .map(shownForm(nodes))
      .map((taint) => [formatTaint(taint), taint]);
  const added = new Map(changes.flatMap(({ before, after }) => missingFrom(after, before)));
  const removed = new Map(changes.flatMap(({ before, after }) => missingFrom(before, after)));
  const isAdded = ({ taint }: HeaderTaint): boolean => added.has(formatTaint(taint));
  return [
    ...taints.filter(isAdded).map((each): HeaderTaint => ({ ...each, staged: 'added' })),
    ...[...removed.values()].map((taint): HeaderTaint => ({ taint, nodes: 0, staged: 'removed' })),
    ...taints.filter((each) => !isAdded(each)),
  ];
}

export function columnHeaderOf(views: Views, column: Column, mostTaints: number): ColumnHeader {
  const { branch, leaf, fold } = column;
  const nodes = nodesOf(column);
  const taints = headerTaintsOf(views, nodes);
  return {
    id: columnIdOf(column),
    group: branch.id,
    title: branch.title,
    node: leaf?.name,
    onlyNode: !leaf && nodes.length === 1 ? nodes[0]?.name : undefined,
    isOpen: leaf ? undefined : fold === 'open',
    nodes: nodes.length,
    taints: taints.slice(0, mostTaints),
    moreTaints: Math.max(0, taints.length - mostTaints),
  };
}
