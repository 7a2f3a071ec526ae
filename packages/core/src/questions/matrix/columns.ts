import { compareText } from '../../base/compare.ts';
import { memoize } from '../../base/memoize.ts';
import { UserError } from '../../base/user-error.ts';
import { nodeGroupsOf } from '../../cluster/node-groups.ts';
import type { View } from '../../cluster/view.ts';
import type { Node } from '../../model/records.ts';
import { matchesSelector } from '../../model/selectors/label-selector.ts';
import { parseSelector } from '../../model/selectors/parse-selector.ts';
import type { Taint } from '../../model/taint.ts';
import { poolsOf } from '../../providers/pools/pools.ts';
import type { NodeChoice } from '../../simulation/plan/choose-nodes.ts';
import { autoGroups } from './auto-groups.ts';
import type { Line } from './axis.ts';
import { lastingSetsOf, nodeFactsOf } from './node-facts.ts';
import type { ColumnFilter, Views } from './spec.ts';
import { isChangedNode, taintChangesOf, type TaintChange } from './staged.ts';
import { matchesNode } from './words.ts';

export type ColumnChoice = Exclude<NodeChoice, { by: 'taint' }>;

export interface ColumnGroup {
  readonly id: string;
  /** The pool's name or the label's value. A group by taints has none. */
  readonly title: string | undefined;
  /** Sorted by name. */
  readonly nodes: readonly Node[];
  /** What names exactly these nodes in an edit, short of listing them. */
  readonly choice: ColumnChoice | undefined;
  /** Only for a pool with no nodes. */
  readonly nextTaints?: readonly Taint[];
}

export type Column = Line<ColumnGroup, Node>;

export interface ColumnGroups {
  readonly groups: readonly ColumnGroup[];
  /** By node name. */
  readonly groupOf: ReadonlyMap<string, ColumnGroup>;
  /** The nodes' distinct lasting taints from left to right, and then those that the plan gives them. */
  readonly lastingSets: readonly (readonly Taint[])[];
  readonly changes: readonly TaintChange[];
}

/** Nodes that every pod's tolerations judge alike. */
export interface TaintSet {
  readonly taints: readonly Taint[];
  readonly nodes: readonly Node[];
}

export const NODE_ID_PREFIX = 'node/';
const LABEL_PREFIX = 'label:';
/** A few tabs, each with filters of its own. */
const MOST_REMEMBERED = 8;

function byTaints(view: View): ColumnGroup[] {
  return nodeGroupsOf(view.nodes).map(({ id, nodes }) => ({
    id,
    title: undefined,
    nodes,
    choice: { by: 'group', id },
  }));
}

function byPool(view: View): ColumnGroup[] {
  const pools = poolsOf(view);
  const pooled = new Set(pools.flatMap(({ nodes }) => nodes.map(({ name }) => name)));
  const rest = view.nodes.filter(({ name }) => !pooled.has(name));
  return [
    ...pools.map(({ id, name, nodes }): ColumnGroup => {
      return { id: `pool/${id}`, title: name, nodes, choice: { by: 'pool', pool: id } };
    }),
    { id: 'no-pool', title: 'No pool', nodes: rest, choice: undefined },
  ];
}

function byLabel(view: View, key: string): ColumnGroup[] {
  const members = new Map<string, Node[]>();
  const rest: Node[] = [];
  for (const node of view.nodes) {
    const value = Object.hasOwn(node.labels, key) ? node.labels[key] : undefined;
    if (value === undefined) rest.push(node);
    else if (!members.get(value)?.push(node)) members.set(value, [node]);
  }
  return [
    ...[...members]
      .toSorted(([a], [b]) => compareText(a, b))
      .map(([value, nodes]): ColumnGroup => {
        const choice = { by: 'selector', selector: `${key}=${value}` } as const;
        return { id: `label/${value}`, title: value || 'Empty value', nodes, choice };
      }),
    { id: 'no-label', title: 'No such label', nodes: rest, choice: { by: 'selector', selector: `!${key}` } },
  ];
}

function grouped(views: Views, groupBy: string): ColumnGroup[] {
  const view = views.planned;
  if (groupBy === 'auto') return autoGroups(views);
  if (groupBy === 'taints') return byTaints(view);
  if (groupBy === 'pool') return byPool(view);
  if (groupBy.startsWith(LABEL_PREFIX)) return byLabel(view, groupBy.slice(LABEL_PREFIX.length));
  throw new UserError(
    'invalid-input',
    `Nodes cannot be grouped by "${groupBy}".`,
    'Group them by auto, taints, pool or label:KEY.',
  );
}

/** A part that the pattern leaves out matches anything. */
function taintTest(pattern: string): (taint: Taint) => boolean {
  const [, key, value, effect] = /^([^=:]*)(?:=([^:]*))?(?::(.*))?$/s.exec(pattern) ?? [];
  return (taint) =>
    (!key || taint.key === key) &&
    (value === undefined || value === (taint.value ?? '')) &&
    (!effect || taint.effect === effect);
}

function buildGroups(views: Views, filter: ColumnFilter, words: readonly string[]): ColumnGroups {
  const { current, planned } = views;
  const { nodeSelector = '', taint, failedOnly, changedOnly, groupBy, expand } = filter;
  const isNarrowed = Boolean(expand || nodeSelector || taint || failedOnly || changedOnly || words.length);
  const selector = parseSelector(nodeSelector);
  const isWanted = taint ? taintTest(taint) : undefined;
  const isShown = (node: Node): boolean =>
    matchesSelector(selector, node.labels) &&
    (!isWanted || node.taints.some(isWanted)) &&
    (!failedOnly || nodeFactsOf(planned).get(node.name)?.state === 'failed') &&
    (!changedOnly || isChangedNode(views, node)) &&
    matchesNode(planned, words, node);
  const groups = grouped(views, groupBy || 'taints').flatMap((group) => {
    const nodes = group.nodes.filter(isShown);
    if (nodes.length === 0) return group.nextTaints && !isNarrowed ? group : [];
    return nodes.length === group.nodes.length ? group : { ...group, nodes, choice: undefined };
  });
  const groupOf = new Map<string, ColumnGroup>();
  for (const group of groups) for (const { name } of group.nodes) groupOf.set(name, group);
  const shown = groups.flatMap(({ nodes }) => nodes);
  const changed = shown.filter((node) => isChangedNode(views, node));
  const lastingSets = [
    ...lastingSetsOf(current, shown),
    ...groups.flatMap(({ nextTaints }) => (nextTaints ? [nextTaints] : [])),
    ...lastingSetsOf(planned, changed),
  ];
  return { groups, groupOf, lastingSets, changes: taintChangesOf(views, changed) };
}

const remembered = memoize((_current: object) =>
  memoize((_planned: object) => new Map<string, ColumnGroups>()),
);

/** Most revisions change only pods, so the groups outlive the view. */
export function columnGroupsOf(
  views: Views,
  asked: ColumnFilter,
  words: readonly string[] = [],
): ColumnGroups {
  // New tolerations can change a verdict on any node.
  const filter = views.formerTolerations?.size ? { ...asked, changedOnly: false } : asked;
  const known = remembered(nodeFactsOf(views.current))(nodeFactsOf(views.planned));
  const { nodeSelector, taint, failedOnly, changedOnly, groupBy, expand } = filter;
  const key = JSON.stringify([nodeSelector || '', taint, !failedOnly, !changedOnly, groupBy, !expand, words]);
  const groups = known.get(key) ?? buildGroups(views, filter, words);
  if (!known.has(key) && known.size >= MOST_REMEMBERED) known.clear();
  known.set(key, groups);
  return groups;
}

export const taintSetsOf = memoize((nodes: readonly Node[]): readonly TaintSet[] => {
  const members = new Map<readonly Taint[], Node[]>();
  for (const node of nodes) if (!members.get(node.taints)?.push(node)) members.set(node.taints, [node]);
  return [...members].map(([taints, alike]) => ({ taints, nodes: alike }));
});

const alone = memoize((node: Node): readonly Node[] => [node]);

/** The array stays the same object until a node changes. */
export function nodesOf({ branch, leaf }: Column): readonly Node[] {
  return leaf ? alone(leaf) : branch.nodes;
}

export function setsOf(column: Column): readonly TaintSet[] {
  const { nextTaints } = column.branch;
  return nextTaints ? [{ taints: nextTaints, nodes: [] }] : taintSetsOf(nodesOf(column));
}

export function columnIdOf({ branch, leaf }: Column): string {
  return leaf ? NODE_ID_PREFIX + leaf.name : branch.id;
}
