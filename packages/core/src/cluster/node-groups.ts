import { compareText } from '../base/compare.ts';
import { memoize } from '../base/memoize.ts';
import { shortHash } from '../base/text/short-hash.ts';
import type { Node } from '../model/records.ts';
import type { Taint } from '../model/taint.ts';
import { classOfTaint, formatTaint } from '../model/taints/identity.ts';

/** Nodes with equal taints, whatever their order, their `timeAdded` or the autoscaler's timestamps. */
export interface NodeGroup {
  /** Comes from the taints alone, so it is the same after a restart. */
  readonly id: string;
  /** Sorted, each as `classOfTaint` gives it. Judge a pod against a node's own taints, which have their values. */
  readonly taints: readonly Taint[];
  readonly nodes: readonly Node[];
}

const taintSetOf = memoize((taints: readonly Taint[]): Omit<NodeGroup, 'nodes'> & { text: string } => {
  const sorted = taints.map(classOfTaint).toSorted((a, b) => compareText(formatTaint(a), formatTaint(b)));
  const text = sorted.map(formatTaint).join(',');
  return { id: shortHash(text), taints: sorted, text };
});

export function nodeGroupId(node: Node): string {
  return taintSetOf(node.taints).id;
}

/** The untainted group first, then in the order of their taints. Nodes keep their order. */
export const nodeGroupsOf = memoize((nodes: readonly Node[]): readonly NodeGroup[] => {
  const groups = new Map<string, NodeGroup & { nodes: Node[] }>();
  for (const node of nodes) {
    const { id, taints, text } = taintSetOf(node.taints);
    const group = groups.get(text);
    if (group) group.nodes.push(node);
    else groups.set(text, { id, taints, nodes: [node] });
  }
  return [...groups].toSorted(([a], [b]) => compareText(a, b)).map(([, group]) => group);
});
