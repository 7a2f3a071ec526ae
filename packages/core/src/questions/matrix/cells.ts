import { groupsOf } from '../../base/grouping.ts';
import { memoize } from '../../base/memoize.ts';
import type { Pod } from '../../model/records.ts';
import type { Toleration } from '../../model/taint.ts';
import { verdictOf, type TaintVerdict, type Verdict } from '../../model/taints/verdict.ts';
import type { MatrixCell } from '../../reports/schemas/matrix.ts';
import { rowsOf, workloadCount, type RowLine } from './blocks.ts';
import { nodesOf, setsOf, type Column, type TaintSet } from './columns.ts';
import { fitOf } from './fit.ts';
import type { Layout } from './layout.ts';
import { misplacedAmong } from './misplaced.ts';
import { podsOfRow, tolerationsOf, type Row } from './rows.ts';
import { formerVerdict, taintChangesOf } from './staged.ts';
import { admittedOf, isWorse, letsIn } from './verdicts.ts';

/** Bounds the memory of an export in which every workload has tolerations of its own. */
const MOST_REMEMBERED = 256;

function overSets(tolerations: readonly Toleration[], sets: readonly TaintSet[]): MatrixCell {
  if (sets.length === 1) return verdictOf(tolerations, sets[0]?.taints ?? []);
  let worst: TaintVerdict = { verdict: 'untainted' };
  const counts = new Map<Verdict, number>();
  for (const { taints, nodes } of sets) {
    const found = verdictOf(tolerations, taints);
    counts.set(found.verdict, (counts.get(found.verdict) ?? 0) + nodes.length);
    if (isWorse(found, worst)) worst = found;
  }
  if (counts.size < 2) return worst;
  const commonest = [...counts].toSorted(([, a], [, b]) => b - a);
  const open = commonest.filter(([verdict]) => letsIn(verdict));
  const admitted = open.reduce((sum, [, nodes]) => sum + nodes, 0);
  return { admitted, typical: (open[0] ?? commonest[0])?.[0], ...worst };
}

/** A column can hold thousands of sets. They last until a node changes, and so does their verdict. */
const verdictsOver = memoize((sets: readonly TaintSet[]) =>
  memoize((tolerations: readonly Toleration[]) => overSets(tolerations, sets)),
);

/** One cell for a block's workloads. `admitted` and `typical` are those of the workload that gets furthest. */
function merged(
  parts: readonly { readonly cell: MatrixCell; readonly rows: readonly Row[] }[],
  nodes: number,
): MatrixCell {
  const cells = parts.map(({ cell }) => cell);
  const worst = cells.reduce((a, b) => (isWorse(b, a) ? b : a));
  const was = cells.find((cell) => cell.was)?.was;
  const isAsWorst = ({ verdict, seconds, admitted }: MatrixCell): boolean =>
    verdict === worst.verdict && seconds === worst.seconds && admitted === worst.admitted;
  if (cells.every(isAsWorst)) return was ? { ...worst, was } : worst;
  const best = cells.reduce((a, b) => (admittedOf(b, nodes) > admittedOf(a, nodes) ? b : a));
  const letIn = parts.filter(({ cell }) => admittedOf(cell, nodes) > 0).flatMap(({ rows }) => rows);
  return {
    verdict: worst.verdict,
    seconds: worst.seconds,
    admitted: admittedOf(best, nodes),
    typical: best.typical ?? best.verdict,
    workloads: workloadCount(letIn.map(({ branch }) => branch)),
    was,
  };
}

type Placement = Partial<Record<'pods' | 'misplaced' | 'transient', number>>;

/** Prepares for some columns, then gives any line's cells in them. Equal tolerations are judged once. */
export function cellReader(
  layout: Layout,
  columns: readonly Column[],
): (line: RowLine) => readonly MatrixCell[] {
  const { planned, spec, formerTolerations } = layout;
  const members = columns.map(nodesOf);
  const sets = columns.map(setsOf);
  const changes = members.map((nodes) => taintChangesOf(layout, nodes));
  const known = new Map<readonly Toleration[], readonly MatrixCell[]>();
  /** By node name: its group's column, its own, or both. */
  const positions = new Map<string, number[]>();
  for (const [position, nodes] of members.entries())
    for (const { name } of nodes) if (!positions.get(name)?.push(position)) positions.set(name, [position]);

  function verdictsFor({ branch }: Row): readonly MatrixCell[] {
    const tolerations = tolerationsOf(planned, branch);
    const former = formerTolerations?.get(branch.workload.key);
    let cells = former ? undefined : known.get(tolerations);
    if (cells) return cells;
    cells = sets.map((each, position) => {
      const cell = each.length > 1 ? verdictsOver(each)(tolerations) : overSets(tolerations, each);
      const ways = former ? taintChangesOf(layout, members[position] ?? [], former) : changes[position];
      const was = formerVerdict(tolerations, ways ?? [], former);
      return was ? { was, ...cell } : cell;
    });
    if (known.size >= MOST_REMEMBERED) known.clear();
    if (!former) known.set(tolerations, cells);
    return cells;
  }

  function mergedFor(rows: readonly Row[]): MatrixCell[] {
    const kinds = groupsOf(rows, ({ branch }) =>
      formerTolerations?.has(branch.workload.key) ? branch : tolerationsOf(planned, branch),
    );
    const verdicts = kinds.map(([first]) => verdictsFor(first));
    return members.map(({ length }, position) =>
      merged(
        kinds.map((alike, kind) => ({ rows: alike, cell: verdicts[kind]?.[position] as MatrixCell })),
        length,
      ),
    );
  }

  function withFits(row: Row): MatrixCell[] {
    const [{ fits }, tolerations] = [fitOf(planned, row), tolerationsOf(planned, row.branch)];
    return verdictsFor(row).map((cell, position) => {
      if (members[position]?.length === 0) return cell;
      let fit = 0;
      for (const { taints, nodes } of sets[position] ?? []) {
        if (letsIn(verdictOf(tolerations, taints).verdict)) for (const node of nodes) if (fits(node)) fit++;
      }
      return { fit, ...cell };
    });
  }

  function markPods(cells: MatrixCell[], rows: readonly Row[]): MatrixCell[] {
    const counts = new Map<number, Placement>();
    const count = (pods: readonly Pod[], field: keyof Placement): void => {
      for (const { nodeName = '' } of pods) {
        for (const position of positions.get(nodeName) ?? []) {
          let placement = counts.get(position);
          if (!placement) counts.set(position, (placement = {}));
          placement[field] = (placement[field] ?? 0) + 1;
        }
      }
    };
    for (const pods of rows.map(podsOfRow)) {
      const { despite, transient } = misplacedAmong(planned, pods);
      count(pods, 'pods');
      count(despite, 'misplaced');
      count(transient, 'misplaced');
      count(transient, 'transient');
    }
    for (const [position, placement] of counts)
      cells[position] = { ...placement, ...(cells[position] as MatrixCell) };
    return cells;
  }

  return (line) => {
    const rows = rowsOf(line);
    const [only] = rows;
    if (!only || rows.length > 1) return markPods(mergedFor(rows), rows);
    return markPods(spec.allRules ? withFits(only) : [...verdictsFor(only)], rows);
  };
}
