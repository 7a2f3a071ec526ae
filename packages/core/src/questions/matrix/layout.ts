import type { Question } from '../../base/question.ts';
import type { Node, Pod } from '../../model/records.ts';
import { Axis, type Fold } from './axis.ts';
import { blocksOf, isBlock, type Block } from './blocks.ts';
import { columnGroupsOf, type ColumnGroup, type ColumnGroups } from './columns.ts';
import { nodeFactsOf } from './node-facts.ts';
import { filterRows, isLonePod, type RowClass } from './rows.ts';
import { transientId, type MatrixSpec, type Views } from './spec.ts';
import { splitWords, type Words } from './words.ts';

/** A matrix with its rows and columns numbered. No cell is judged until it is asked for. */
export interface Layout extends Views {
  readonly spec: MatrixSpec;
  readonly words: Words;
  readonly groups: ColumnGroups;
  /** Every row that passes the filters is in one of these. */
  readonly blocks: readonly Block[];
  /** The blocks that have a line of their own, by each of their rows. */
  readonly foldOf: ReadonlyMap<RowClass, Block>;
  /** The top line of each block. */
  readonly firsts: ReadonlySet<Block | RowClass>;
  readonly rows: Axis<Block | RowClass, Pod>;
  readonly columns: Axis<ColumnGroup, Node>;
}

/** Folding hides names, so it is not worth it for a matrix that fits on a screen, or for a few rows. */
const LEAST_TO_FOLD = { rows: 20, members: 8 } as const;

function foldingAmong(blocks: readonly Block[], rowCount: number, spec: MatrixSpec): readonly Block[] {
  // Rows that the taints treat alike differ under the other rules.
  if (spec.expand || spec.allRules) return [];
  if (spec.fold === 'namespace') return blocks;
  if (spec.fold !== 'alike' || rowCount < LEAST_TO_FOLD.rows) return [];
  return blocks.filter(({ members }) => members.length >= LEAST_TO_FOLD.members);
}

function columnAxis({ planned }: Views, { groups }: ColumnGroups, spec: MatrixSpec): Layout['columns'] {
  const [open, facts] = [new Set(spec.openColumns), nodeFactsOf(planned)];
  const shownOf = ({ id, nodes }: ColumnGroup): readonly Node[] => {
    if (spec.expand || open.has(id)) return nodes;
    return open.has(transientId(id)) ? nodes.filter(({ name }) => facts.get(name)?.state) : [];
  };
  const shown = new Map(groups.map((group) => [group, shownOf(group)]));
  const foldOf = (group: ColumnGroup): Fold => {
    if (spec.expand) return 'flat';
    return shown.get(group)?.length ? 'open' : 'closed';
  };
  return new Axis(groups, (group) => shown.get(group) ?? [], foldOf);
}

export function* layOut({ current, planned, formerTolerations }: Views, spec: MatrixSpec): Question<Layout> {
  const views = { current, planned, formerTolerations };
  const words = yield* splitWords(planned, spec);
  const groups = columnGroupsOf(views, spec, words.nodes);
  yield;
  const classes = yield* filterRows(views, spec, words.rows, groups);
  const blocks = yield* blocksOf(planned, classes, groups, spec);
  const folding = new Set(foldingAmong(blocks, classes.length, spec));
  const open = new Set(spec.openRows);
  const foldOf = new Map<RowClass, Block>();
  const branches: (Block | RowClass)[] = [];
  for (const block of blocks) {
    const folds = folding.has(block);
    if (folds) branches.push(block);
    for (const member of block.members) {
      if (folds) foldOf.set(member, block);
      if (!folds || open.has(block.id)) branches.push(member);
    }
  }
  const rowFold = (row: Block | RowClass): Fold => {
    if (isBlock(row)) return open.has(row.id) ? 'open' : 'closed';
    if (row.pods.length === 0) return 'closed';
    if (spec.expand || isLonePod(row)) return 'flat';
    return open.has(row.workload.key) ? 'open' : 'closed';
  };
  const firsts = new Set(blocks.map((block) => (folding.has(block) ? block : block.members[0])));
  const rows = new Axis(branches, (row) => (isBlock(row) ? [] : row.pods), rowFold);
  return {
    ...views,
    spec,
    words,
    groups,
    blocks,
    foldOf,
    firsts,
    rows,
    columns: columnAxis(views, groups, spec),
  };
}
