import { categoryOf, isTransient, reservesPool } from '../catalogue/index.ts';
import { memoize } from '../cluster/memoize.ts';
import type { View } from '../cluster/view.ts';
import type { Node, Pod, PodSpec } from '../model/records.ts';
import type { Taint } from '../model/taint.ts';
import { selectsNode } from '../selectors/node-selector.ts';
import { formatTaint } from '../taints/identity.ts';
import { blocksScheduling } from '../taints/matching.ts';
import { compareText } from '../text/compare.ts';

/** Nodes that will keep the same pods out once passing trouble is over. */
export interface LastingGroup {
  /** Sorted. Without PreferNoSchedule taints and those that tell of a node's state. */
  readonly taints: readonly Taint[];
  /** Those of them that reserve the nodes for some workloads. */
  readonly reserving: readonly Taint[];
  readonly nodes: readonly Node[];
}

function groupNodes(view: View): readonly LastingGroup[] {
  const groups = new Map<string, LastingGroup & { nodes: Node[] }>();
  for (const node of view.nodes) {
    const taints = node.taints
      .filter((taint) => blocksScheduling(taint) && !isTransient(view, taint, node))
      .toSorted((a, b) => compareText(formatTaint(a), formatTaint(b)));
    const key = taints.map(formatTaint).join(',');
    if (groups.get(key)?.nodes.push(node)) continue;
    groups.set(key, {
      taints,
      reserving: taints.filter((taint) => reservesPool(view, taint, node)),
      nodes: [node],
    });
  }
  return [...groups.values()];
}

export function lastingGroups(view: View): readonly LastingGroup[] {
  return view.memo(groupNodes);
}

const selectorOf = memoize(({ fields, nodeTerms }: PodSpec): string =>
  JSON.stringify([fields.nodeSelector, nodeTerms]),
);

const selections = memoize((_: LastingGroup) => new Map<string, readonly Node[]>());

/** The group's nodes that the pod's name, selector and required affinity allow. */
export function selectedIn(group: LastingGroup, pod: Pod, nodeName?: string): readonly Node[] {
  const { spec, pinnedTo = nodeName } = pod;
  const known = selections(group);
  const nodes =
    known.get(selectorOf(spec)) ??
    group.nodes.filter((node) => selectsNode({ spec, pinnedTo: undefined }, node));
  known.set(selectorOf(spec), nodes);
  return pinnedTo === undefined ? nodes : nodes.filter(({ name }) => name === pinnedTo);
}

function groupsBySelector(): Map<string, readonly LastingGroup[]> {
  return new Map();
}

/** The groups in which the pod's selector and required affinity allow some node. Many pods share the answer. */
export function selectedGroups(view: View, pod: Pod): readonly LastingGroup[] {
  const known = view.memo(groupsBySelector);
  const unpinned = { ...pod, pinnedTo: undefined };
  const groups =
    known.get(selectorOf(pod.spec)) ??
    lastingGroups(view).filter((group) => selectedIn(group, unpinned).length > 0);
  known.set(selectorOf(pod.spec), groups);
  return groups;
}

/** Whether the pod would fit on the node if nothing else ran there. */
export function isLargeEnough({ allocatable }: Node, { spec: { requests } }: Pod): boolean {
  if (!allocatable) return true;
  for (const name in requests) if ((requests[name] ?? 0) > (allocatable[name] ?? 0)) return false;
  return true;
}

function indexCounted(view: View): ReadonlyMap<string, { node: Node; taints: readonly Taint[] }> {
  const entries = view.nodes.map((node) => {
    const counts = (taint: Taint): boolean =>
      blocksScheduling(taint) && ['reserved', 'custom', 'fault'].includes(categoryOf(view, taint, node));
    return [node.name, { node, taints: node.taints.filter(counts) }] as const;
  });
  return new Map(entries.filter(([, { taints }]) => taints.length > 0));
}

/** By name, the nodes with taints that are neither the control plane's nor part of ordinary churn. */
export function standingTaints(view: View): ReturnType<typeof indexCounted> {
  return view.memo(indexCounted);
}
