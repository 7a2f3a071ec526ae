import { compareText } from '../../base/compare.ts';
import { memoize } from '../../base/memoize.ts';
import type { Node } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { bareTaint, classOfTaint, formatTaint } from '../../model/taints/identity.ts';
import { isTransient } from '../../providers/catalogue/index.ts';
import type { MatrixColumn, MatrixRow } from '../../reports/schemas/matrix.ts';
import { isBlock, rowsOf, type RowLine } from './blocks.ts';
import { nameOfNodes } from './column-names.ts';
import { columnIdOf, nodesOf, taintSetsOf, type Column } from './columns.ts';
import type { Layout } from './layout.ts';
import { misplacedAmong } from './misplaced.ts';
import { NODE_STATES, nodeFactsOf } from './node-facts.ts';
import { isLonePod, pendingAmong, podsOfRow, rowIdOf } from './rows.ts';
import type { Views } from './spec.ts';
import { taintChangesOf } from './staged.ts';

type HeaderTaint = MatrixColumn['taints'][number];

export const MOST_HEADER_TAINTS = 6;

export function rowHeaderOf({ planned, foldOf, firsts }: Layout, line: RowLine): MatrixRow {
  const { branch, leaf, fold } = line;
  const counts = { pods: 0, pending: 0, despite: 0 };
  for (const pods of rowsOf(line).map(podsOfRow)) {
    counts.pods += pods.length;
    counts.pending += pendingAmong(pods).length;
    counts.despite += misplacedAmong(planned, pods).despite.length;
  }
  const isOpen = fold === 'open';
  const isTop = leaf === undefined || (fold === 'flat' && !isBlock(branch) && branch.pods[0] === leaf);
  const startsBlock = (isTop && firsts.has(branch)) || undefined;
  if (isBlock(branch)) {
    const { id, kind, title, workloads } = branch;
    return {
      id,
      workload: id,
      kind,
      namespace: '',
      name: title,
      isOpen,
      isNested: false,
      workloads,
      startsBlock,
      ...counts,
    };
  }
  const { kind, namespace, name } = leaf ?? branch.workload;
  const canOpen = !leaf && branch.pods.length > 0 && !isLonePod(branch);
  return {
    id: rowIdOf({ branch, leaf }),
    workload: branch.workload.key,
    kind,
    namespace,
    name,
    variant: leaf ? undefined : branch.variant,
    isOpen: canOpen ? isOpen : undefined,
    isNested: leaf !== undefined && isOpen,
    startsBlock,
    block: foldOf.get(branch)?.id,
    ...counts,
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
  const taints = countedTaints(nodes)
    .map((each) => (isTransient(views.planned, each.taint) ? { ...each, isTransient: true } : each))
    .toSorted((a, b) => Number(a.isTransient ?? false) - Number(b.isTransient ?? false));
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

function statesOf({ planned }: Views, nodes: readonly Node[]): MatrixColumn['states'] {
  const facts = nodeFactsOf(planned);
  const all = nodes.flatMap(({ name }) => facts.get(name)?.state ?? []);
  return NODE_STATES.map((state) => ({ state, nodes: all.filter((each) => each === state).length })).filter(
    (each) => each.nodes > 0,
  );
}

const knownName = memoize((_group: object): { name?: string } => ({}));

export function columnHeaderOf(views: Views, column: Column, mostTaints: number): MatrixColumn {
  const { branch, leaf, fold } = column;
  const nodes = nodesOf(column);
  const taints = branch.nextTaints?.map((taint) => ({ taint, nodes: 0 })) ?? headerTaintsOf(views, nodes);
  return {
    id: columnIdOf(column),
    group: branch.id,
    title: branch.title,
    name: branch.title ?? (knownName(branch).name ??= nameOfNodes(views.planned, branch.nodes)),
    node: leaf?.name,
    onlyNode: !leaf && nodes.length === 1 ? nodes[0]?.name : undefined,
    isOpen: leaf ? undefined : fold === 'open',
    nodes: nodes.length,
    states: statesOf(views, nodes),
    taints: taints.slice(0, mostTaints),
    moreTaints: Math.max(0, taints.length - mostTaints),
  };
}
