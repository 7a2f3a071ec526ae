import { compareText } from '../base/compare.ts';
import { memoize } from '../base/memoize.ts';
import type { Node } from '../model/records.ts';

const originals = new WeakMap<readonly Node[], readonly Node[]>();

/**
 * A list that differs from this one at most in taints and cordons. What is derived from names, labels, sizes or
 * images is keyed on it, so that a plan or a fix does not have it derived again.
 */
export function beforeEdits(nodes: readonly Node[]): readonly Node[] {
  return originals.get(nodes) ?? nodes;
}

const indexesOf = memoize(
  (nodes: readonly Node[]): ReadonlyMap<string, number> =>
    new Map(nodes.map(({ name }, index) => [name, index])),
);

/** Where each name is in a view's nodes. */
export function nodeIndexes(nodes: readonly Node[]): ReadonlyMap<string, number> {
  return indexesOf(beforeEdits(nodes));
}

function isEditOf(former: Node | undefined, node: Node): boolean {
  return (
    former?.labels === node.labels &&
    former.allocatable === node.allocatable &&
    former.images === node.images &&
    former.origin === node.origin
  );
}

/** A view's nodes with these added or replaced, and those removed. */
export function withNodesChanged(
  nodes: readonly Node[],
  changed: Iterable<Node>,
  removed: ReadonlySet<string>,
): readonly Node[] {
  const indexes = nodeIndexes(nodes);
  const next = [...nodes];
  const added = new Map<string, Node>();
  let isEdit = removed.size === 0;
  for (const node of changed) {
    const index = indexes.get(node.name);
    isEdit &&= isEditOf(nodes[index ?? -1], node);
    if (index === undefined) added.set(node.name, node);
    else next[index] = node;
  }
  if (!isEdit)
    return [...next, ...added.values()]
      .filter(({ name }) => !removed.has(name))
      .toSorted((a, b) => compareText(a.name, b.name));
  originals.set(next, beforeEdits(nodes));
  return next;
}
