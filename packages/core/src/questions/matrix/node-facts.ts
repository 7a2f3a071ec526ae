import type { NodeState } from '../../reports/schemas/matrix.ts';
import { compareText } from '../../base/compare.ts';
import { memoize } from '../../base/memoize.ts';
import type { View } from '../../cluster/view.ts';
import { conditionOf, type Node } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { bareTaint, formatTaint } from '../../model/taints/identity.ts';
import { categoryOf, isTransient } from '../../providers/catalogue/index.ts';
import { poolsOf } from '../../providers/pools/pools.ts';

/** What a node's transient taints tell of it, the most urgent first. `marked` is an autoscaler's note. */
export const NODE_STATES: readonly NodeState[] = ['failed', 'cordoned', 'starting', 'leaving', 'marked'];

export interface NodeFacts {
  readonly node: Node;
  /** Its taints without the transient ones, sorted. Nodes with equal lists share one. */
  readonly lasting: readonly Taint[];
  readonly state: NodeState | undefined;
}

export type FactsByNode = ReadonlyMap<string, NodeFacts>;

function stateOf(view: View, node: Node): NodeState | undefined {
  const categories = new Set(node.taints.map((taint) => categoryOf(view, taint, node)));
  const ready = conditionOf(node, 'Ready')?.status ?? 'True';
  if (categories.has('termination')) return 'leaving';
  // A node is not Ready while it starts, but one that has stopped reporting has failed.
  if (categories.has('start-up') && ready !== 'Unknown') return 'starting';
  if (ready !== 'True' || categories.has('condition') || categories.has('fault')) return 'failed';
  if (node.unschedulable || categories.has('cordon')) return 'cordoned';
  return categories.has('autoscaler') ? 'marked' : undefined;
}

function gather(view: View): FactsByNode {
  const lists = new Map<string, readonly Taint[]>();
  const facts = new Map<string, NodeFacts>();
  for (const node of view.nodes) {
    const taints = node.taints
      .filter((taint) => !isTransient(view, taint, node))
      .map(bareTaint)
      .toSorted((a, b) => compareText(formatTaint(a), formatTaint(b)));
    const text = taints.map(formatTaint).join();
    const lasting = lists.get(text) ?? taints;
    lists.set(text, lasting);
    facts.set(node.name, { node, lasting, state: stateOf(view, node) });
  }
  return facts;
}

const latest = memoize((_pools: object): { facts?: FactsByNode } => ({}));

/** The map stays the same object until a node or a pool changes. */
export function nodeFactsOf(view: View): FactsByNode {
  return (latest(poolsOf(view)).facts ??= gather(view));
}

export function lastingTaintsOf(view: View, { name }: Node): readonly Taint[] {
  return nodeFactsOf(view).get(name)?.lasting ?? [];
}

/** The distinct lists among these nodes, in the nodes' order. */
export function lastingSetsOf(view: View, nodes: readonly Node[]): (readonly Taint[])[] {
  const facts = nodeFactsOf(view);
  return [...new Set(nodes.flatMap(({ name }) => facts.get(name) ?? []).map(({ lasting }) => lasting))];
}
