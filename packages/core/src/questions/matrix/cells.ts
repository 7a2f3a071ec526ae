import { memoize } from '../../base/memoize.ts';
import type { Toleration } from '../../model/taint.ts';
import { verdictOf, VERDICTS, type TaintVerdict, type Verdict } from '../../model/taints/verdict.ts';
import { nodesOf, taintSetsOf, type Column, type TaintSet } from './columns.ts';
import { fitOf } from './fit.ts';
import type { Layout } from './layout.ts';
import { podsOfRow, tolerationsOf, type Row } from './rows.ts';
import { taintChangesOf, type TaintChange } from './staged.ts';

export interface Cell {
  /** The worst among the column's nodes. */
  readonly verdict: Verdict;
  /** Only with `timed`. */
  readonly seconds?: number;
  /** Only where the nodes' verdicts differ: how many have taints that let the pod in. */
  readonly admitted?: number;
  /** Only with all rules: how many nodes pass every scheduler filter. */
  readonly fit?: number;
  /** How many of the row's pods are on these nodes. */
  readonly pods?: number;
  /** How many of those are on a node whose taints would keep them out. */
  readonly misplaced?: number;
  /** Only where the plan changes it on some node: the verdict that it has without the plan. */
  readonly was?: Verdict;
}

/** Bounds the memory of an export in which every workload has tolerations of its own. */
const MOST_REMEMBERED = 256;

export function letsIn(verdict: Verdict): boolean {
  return verdict !== 'evicted' && verdict !== 'blocked';
}

function isWorse(a: TaintVerdict, b: TaintVerdict): boolean {
  if (a.verdict === b.verdict) return (a.seconds ?? 0) < (b.seconds ?? 0);
  return VERDICTS.indexOf(a.verdict) < VERDICTS.indexOf(b.verdict);
}

function overSets(tolerations: readonly Toleration[], sets: readonly TaintSet[]): Cell {
  let worst: TaintVerdict | undefined;
  let [admitted, isMixed] = [0, false];
  for (const { taints, nodes } of sets) {
    const found = verdictOf(tolerations, taints);
    if (letsIn(found.verdict)) admitted += nodes.length;
    if (worst && worst.verdict !== found.verdict) isMixed = true;
    if (!worst || isWorse(found, worst)) worst = found;
  }
  worst ??= { verdict: 'untainted' };
  return isMixed ? { admitted, ...worst } : worst;
}

/** A column can hold thousands of sets. They last until a node changes, and so does their verdict. */
const verdictsOver = memoize((sets: readonly TaintSet[]) =>
  memoize((tolerations: readonly Toleration[]) => overSets(tolerations, sets)),
);

export function formerVerdict(
  tolerations: readonly Toleration[],
  changes: readonly TaintChange[],
): Verdict | undefined {
  let worst: TaintVerdict | undefined;
  for (const { before, after } of changes) {
    const [was, is] = [verdictOf(tolerations, before), verdictOf(tolerations, after)];
    if (was.verdict === is.verdict && was.seconds === is.seconds) continue;
    if (!worst || isWorse(was, worst)) worst = was;
  }
  return worst?.verdict;
}

/** Prepares for some columns, then gives any row's cells in them. Equal tolerations are judged once. */
export function cellReader(layout: Layout, columns: readonly Column[]): (row: Row) => readonly Cell[] {
  const { planned, groups, spec } = layout;
  const sets = columns.map((column) => taintSetsOf(nodesOf(column)));
  const changes = columns.map((column) => taintChangesOf(layout, nodesOf(column)));
  const positions = new Map(columns.map(({ branch, leaf }, position) => [leaf ?? branch, position]));
  const known = new Map<readonly Toleration[], readonly Cell[]>();

  function verdictsFor(tolerations: readonly Toleration[]): readonly Cell[] {
    let cells = known.get(tolerations);
    if (cells) return cells;
    cells = sets.map((each, position) => {
      const cell = each.length > 1 ? verdictsOver(each)(tolerations) : overSets(tolerations, each);
      const was = formerVerdict(tolerations, changes[position] ?? []);
      return was ? { was, ...cell } : cell;
    });
    if (known.size >= MOST_REMEMBERED) known.clear();
    known.set(tolerations, cells);
    return cells;
  }

  function withFits(cells: readonly Cell[], row: Row, tolerations: readonly Toleration[]): Cell[] {
    const { fits } = fitOf(planned, row);
    return cells.map((cell, position) => {
      let fit = 0;
      for (const { taints, nodes } of sets[position] ?? []) {
        if (letsIn(verdictOf(tolerations, taints).verdict)) for (const node of nodes) if (fits(node)) fit++;
      }
      return { fit, ...cell };
    });
  }

  function markPods(cells: Cell[], row: Row, tolerations: readonly Toleration[]): Cell[] {
    const counts = new Map<number, { pods: number; misplaced?: number }>();
    for (const { nodeName = '', owner } of podsOfRow(row)) {
      const [node, group] = [planned.node(nodeName), groups.groupOf.get(nodeName)];
      if (!node || !group) continue;
      const { verdict } = verdictOf(tolerations, node.taints);
      // A static pod never meets the scheduler, so NoSchedule means nothing to it.
      const isMisplaced = verdict === 'evicted' || (verdict === 'blocked' && owner?.kind !== 'Node');
      for (const position of [positions.get(group), positions.get(node)]) {
        if (position === undefined) continue;
        const count = counts.get(position) ?? { pods: 0 };
        count.pods++;
        if (isMisplaced) count.misplaced = (count.misplaced ?? 0) + 1;
        counts.set(position, count);
      }
    }
    for (const [position, { pods, misplaced }] of counts)
      cells[position] = { pods, misplaced, ...(cells[position] as Cell) };
    return cells;
  }

  return (row) => {
    const tolerations = tolerationsOf(planned, row.branch);
    const verdicts = verdictsFor(tolerations);
    return markPods(spec.allRules ? withFits(verdicts, row, tolerations) : [...verdicts], row, tolerations);
  };
}
