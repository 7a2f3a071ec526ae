import { topOwnerOf } from '../../cluster/workloads.ts';
import { refKey } from '../../model/object.ts';
import type { Pod } from '../../model/records.ts';
import type { Block, RowLine } from './blocks.ts';
import { columnGroupsOf, NODE_ID_PREFIX, type Column, type ColumnGroups } from './columns.ts';
import type { Layout } from './layout.ts';
import { allRowClasses, rowIdOf, type Row, type RowClass } from './rows.ts';

export interface Located<L> {
  readonly line: L;
  /** Absent where the filters hide it. */
  readonly index: number | undefined;
  /** What it belongs to is closed, and `index` is that one's. */
  readonly isFolded: boolean;
}

function rowFinder(
  { planned }: Layout,
  id: string,
): (among: readonly RowClass[]) => Omit<Row, 'fold'> | undefined {
  const [, namespace = '', name] = /^Pod\/([^/]*)\/(.+)$/.exec(id) ?? [];
  const leaf = name ? planned.pod(namespace, name) : undefined;
  const key = leaf ? refKey(topOwnerOf(planned, leaf)) : id.replace(/#[\da-f]+$/, '');
  return (among) => {
    const variants = among.filter(({ workload }) => workload.key === key);
    const branch = leaf
      ? variants.find(({ pods }) => pods.includes(leaf))
      : (variants.find((each) => rowIdOf({ branch: each, leaf }) === id) ?? variants[0]);
    return branch && { branch, leaf };
  };
}

function placed({ rows, foldOf }: Layout, branch: RowClass, leaf: Pod | undefined): Located<RowLine> {
  const place = rows.locate(branch, leaf);
  const block = place ? undefined : foldOf.get(branch);
  return {
    line: { branch, leaf, fold: place?.fold ?? 'closed' },
    index: (block ? rows.locate(block, undefined) : place)?.index,
    isFolded: block !== undefined || (leaf !== undefined && place?.fold === 'closed'),
  };
}

/** A block that has no line of its own is at its first row. */
function locateBlock(layout: Layout, block: Block): Located<RowLine> {
  const place = layout.rows.locate(block, undefined) ?? layout.rows.locate(block.members[0], undefined);
  const line = { branch: block, leaf: undefined, fold: place?.fold ?? 'closed' } as const;
  return { line, index: place?.index, isFolded: false };
}

/** A variant that is gone gives way to its workload's first. */
export function locateRow(layout: Layout, id: string): Located<RowLine> | undefined {
  const block = layout.blocks.find((each) => each.id === id);
  if (block) return locateBlock(layout, block);
  const find = rowFinder(layout, id);
  const shown = layout.blocks.flatMap(({ members }) => members);
  const found = find(shown) ?? find(layout.planned.memo(allRowClasses));
  return found && placed(layout, found.branch, found.leaf);
}

/**
 * A group whose taints change gives way to the group that its nodes move to. `lastSeen` names a node that was shown
 * in it: the group may be gone from the cluster, or nodes that a filter hides may stay behind and keep its ID.
 */
export function locateColumn(layout: Layout, id: string, lastSeen?: string): Located<Column> | undefined {
  const { current, planned, spec } = layout;
  const isNode = id.startsWith(NODE_ID_PREFIX);
  const leaf = isNode ? planned.node(id.slice(NODE_ID_PREFIX.length)) : undefined;
  const unfiltered = { groupBy: spec.groupBy };
  const withId = ({ groups }: ColumnGroups): Column['branch'] | undefined =>
    groups.find((it) => it.id === id);
  const [shown, all] = [layout.groups, columnGroupsOf(layout, unfiltered)];
  const groupOf = (name = ''): Column['branch'] | undefined =>
    shown.groupOf.get(name) ?? all.groupOf.get(name);
  const branch = isNode
    ? groupOf(leaf?.name)
    : (withId(shown) ??
      groupOf(lastSeen) ??
      withId(all) ??
      groupOf(withId(columnGroupsOf({ current, planned: current }, unfiltered))?.nodes[0]?.name));
  if (!branch) return undefined;
  const isHidden = leaf !== undefined && !shown.groupOf.has(leaf.name);
  const place = isHidden ? undefined : layout.columns.locate(branch, leaf);
  const fold = place?.fold ?? 'closed';
  return {
    line: { branch, leaf, fold },
    index: place?.index,
    isFolded: Boolean(leaf && place && fold === 'closed'),
  };
}
