import { topOwnerOf } from '../../cluster/workloads.ts';
import { refKey } from '../../model/object.ts';
import { columnGroupsOf, NODE_ID_PREFIX, type Column, type ColumnGroups } from './columns.ts';
import type { Layout } from './layout.ts';
import { allRowClasses, rowIdOf, type Row, type RowClass } from './rows.ts';

export interface Located<L> {
  readonly line: L;
  /** Absent where the filters hide it. */
  readonly index: number | undefined;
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

/** A variant that is gone gives way to its workload's first. */
export function locateRow(layout: Layout, id: string): Located<Row> | undefined {
  const find = rowFinder(layout, id);
  const found = find(layout.rows.branches) ?? find(layout.planned.memo(allRowClasses));
  if (!found) return undefined;
  const place = layout.rows.locate(found.branch, found.leaf);
  return { line: { ...found, fold: place?.fold ?? 'closed' }, index: place?.index };
}

/**
 * A group whose taints the plan changes gives way to the group that its nodes move to. `lastSeen` names a node
 * that was shown in it: where a filter hides some of a group, the hidden ones stay behind and keep its ID.
 */
export function locateColumn(layout: Layout, id: string, lastSeen?: string): Located<Column> | undefined {
  const { current, planned, spec } = layout;
  const leaf = id.startsWith(NODE_ID_PREFIX) ? planned.node(id.slice(NODE_ID_PREFIX.length)) : undefined;
  const unfiltered = { groupBy: spec.groupBy };
  const [shown, all] = [layout.groups, columnGroupsOf(planned, unfiltered)];
  const withId = ({ groups }: ColumnGroups): Column['branch'] | undefined =>
    groups.find((it) => it.id === id);
  const groupOf = (name = ''): Column['branch'] | undefined =>
    shown.groupOf.get(name) ?? all.groupOf.get(name);
  const branch = id.startsWith(NODE_ID_PREFIX)
    ? groupOf(leaf?.name)
    : (withId(shown) ??
      groupOf(lastSeen) ??
      withId(all) ??
      groupOf(withId(columnGroupsOf(current, unfiltered))?.nodes[0]?.name));
  if (!branch) return undefined;
  const place = layout.columns.locate(branch, leaf);
  return { line: { branch, leaf, fold: place?.fold ?? 'closed' }, index: place?.index };
}
