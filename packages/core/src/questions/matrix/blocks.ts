import { compareText } from '../../base/compare.ts';
import { groupsOf, type Group } from '../../base/grouping.ts';
import type { Question } from '../../base/question.ts';
import { counted } from '../../base/text/phrases.ts';
import { shortHash } from '../../base/text/short-hash.ts';
import type { View } from '../../cluster/view.ts';
import type { Pod } from '../../model/records.ts';
import type { Line } from './axis.ts';
import type { ColumnGroups } from './columns.ts';
import { likenessFinderFor, ownTolerations, type Likeness } from './likeness.ts';
import { misplacedAmong } from './misplaced.ts';
import { pendingAmong, ROWS_A_STEP, tolerationsOf, type Row, type RowClass } from './rows.ts';
import type { RowOrder } from './spec.ts';

/** Neighbouring rows with the same verdicts, or of one namespace. A block can fold into one line. */
export interface Block {
  readonly id: string;
  readonly kind: 'Workloads' | 'Namespace';
  readonly title: string;
  readonly members: Group<RowClass>;
  readonly workloads: number;
}

/** A line of the matrix: a folding block's own, a workload's or a pod's. */
export type RowLine = Line<Block | RowClass, Pod>;

export function isBlock(branch: Block | RowClass): branch is Block {
  return 'members' in branch;
}

/** The rows that a line stands for. */
export function rowsOf({ branch, leaf, fold }: RowLine): Row[] {
  return isBlock(branch)
    ? branch.members.map((member) => ({ branch: member, leaf, fold: 'closed' }))
    : [{ branch, leaf, fold }];
}

export function workloadCount(rows: readonly RowClass[]): number {
  return new Set(rows.map(({ workload }) => workload)).size;
}

function namespaceBlock(members: Group<RowClass>): Block {
  const { namespace } = members[0].workload;
  const workloads = workloadCount(members);
  return { id: `namespace/${namespace}`, kind: 'Namespace', title: namespace, members, workloads };
}

function alikeBlock(view: View, members: Group<RowClass>, { key, tolerated }: Likeness): Block {
  const workloads = workloadCount(members);
  const hasNone = (row: RowClass): boolean => ownTolerations(tolerationsOf(view, row)).length === 0;
  const trait = key
    ? `tolerating ${tolerated}`
    : `with no ${members.every(hasNone) ? '' : 'matching '}toleration`;
  const title = `${counted(workloads, 'workload')} ${trait}`;
  return { id: `alike/${shortHash(key)}`, kind: 'Workloads', title, members, workloads };
}

/** The heaviest first. */
function byWeight<T>(items: readonly T[], weightOf: (item: T) => number): T[] {
  return items
    .map((item) => ({ item, weight: weightOf(item) }))
    .toSorted((a, b) => b.weight - a.weight)
    .map(({ item }) => item);
}

/** One pod that runs despite a taint outweighs any number that are Pending. */
const DESPITE_WEIGHT = 1e6;

/** The rows, which come sorted by name, in the order that was asked for and cut into blocks. */
export function* blocksOf(
  view: View,
  rows: readonly RowClass[],
  groups: ColumnGroups,
  { sort = 'name', fold = 'none' }: RowOrder,
): Question<Block[]> {
  const likenessOf = (row: RowClass): Likeness => likenessFinderFor(groups)(tolerationsOf(view, row));
  const weightOf = ({ pods }: RowClass): number =>
    sort === 'size'
      ? pods.length
      : misplacedAmong(view, pods).despite.length * DESPITE_WEIGHT + pendingAmong(pods).length;
  const isWeighed = sort === 'size' || sort === 'problems';
  const isByLikeness = fold === 'alike' || (fold === 'none' && sort === 'alike');
  // These are remembered, and finding them is the only long part.
  for (const [position, row] of sort === 'name' && !isByLikeness ? [] : rows.entries()) {
    if (position % ROWS_A_STEP === 0) yield;
    if (isWeighed) weightOf(row);
    if (isByLikeness || sort === 'alike') likenessOf(row);
  }
  const alike = (among: readonly RowClass[]): Group<RowClass>[] =>
    groupsOf(among, (row) => likenessOf(row).key);
  const inOrder = (among: readonly RowClass[]): Group<RowClass>[] =>
    alike(among).toSorted(([a], [b]) => compareText(likenessOf(a).order, likenessOf(b).order));
  const sorted = isWeighed ? byWeight(rows, weightOf) : rows;
  if (isWeighed && fold === 'none') return sorted.map((row) => namespaceBlock([row]));

  const blocks = isByLikeness
    ? (sort === 'alike' ? inOrder : alike)(sorted).map((each) => alikeBlock(view, each, likenessOf(each[0])))
    : groupsOf(sorted, ({ workload }) => workload.namespace).map((each) =>
        namespaceBlock(sort === 'alike' ? (inOrder(each).flat() as [RowClass]) : each),
      );
  return isWeighed
    ? byWeight(blocks, ({ members }) => members.reduce((sum, row) => sum + weightOf(row), 0))
    : blocks;
}
