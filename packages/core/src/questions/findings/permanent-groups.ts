import { compareText } from '../../base/compare.ts';
import { memoize } from '../../base/memoize.ts';
import type { View } from '../../cluster/view.ts';
import { selectedAmong } from '../../kubernetes/scheduler/node-subsets.ts';
import type { Node, Pod } from '../../model/records.ts';
import { selectionId, selectsNode } from '../../model/selectors/node-selector.ts';
import type { Taint } from '../../model/taint.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import { blocksScheduling } from '../../model/taints/matching.ts';
import { categoryOf, isTransient, reservesPool } from '../../providers/catalogue/index.ts';
import { virtualPlatformOf } from '../../providers/platforms/index.ts';

/** Nodes that will keep the same pods out once passing trouble is over. */
export interface PermanentGroup {
  /** Sorted. Without PreferNoSchedule taints and those that tell of a node's state. */
  readonly taints: readonly Taint[];
  /** Those of them that reserve the nodes for some workloads. */
  readonly reserving: readonly Taint[];
  readonly nodes: readonly Node[];
}

function groupNodes(view: View): readonly PermanentGroup[] {
  const groups = new Map<string, PermanentGroup & { nodes: Node[] }>();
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

/** Only the NodePools can change what a node's taints mean, so the groups outlive most revisions. */
const latest = memoize((_nodes: readonly Node[]) => new WeakMap<object, readonly PermanentGroup[]>());

export function permanentGroups(view: View): readonly PermanentGroup[] {
  const [known, pools] = [latest(view.nodes), view.all('NodePool')];
  let groups = known.get(pools);
  if (!groups) known.set(pools, (groups = groupNodes(view)));
  return groups;
}

/** The group's nodes that the pod's name, selector and required affinity allow. */
export function selectedIn(group: PermanentGroup, pod: Pod, nodeName?: string): readonly Node[] {
  const { spec, pinnedTo = nodeName } = pod;
  const nodes = selectedAmong(group.nodes, spec);
  return pinnedTo === undefined ? nodes : nodes.filter(({ name }) => name === pinnedTo);
}

const bySelection = memoize(
  (_groups: readonly PermanentGroup[]) => new Map<string, readonly PermanentGroup[]>(),
);

/** The groups in which the pod's selector and required affinity allow some node. Many pods share the answer. */
export function selectedGroups(view: View, { spec }: Pod): readonly PermanentGroup[] {
  const all = permanentGroups(view);
  const isSelected = (node: Node): boolean => selectsNode({ spec, pinnedTo: undefined }, node);
  const [known, id] = [bySelection(all), selectionId(spec)];
  let groups = known.get(id);
  if (!groups) known.set(id, (groups = all.filter(({ nodes }) => nodes.some(isSelected))));
  return groups;
}

/** Whether the pod would fit on the node if nothing else ran there. */
export function isLargeEnough({ allocatable }: Node, { spec: { requests } }: Pod): boolean {
  if (!allocatable) return true;
  for (const name in requests) if ((requests[name] ?? 0) > (allocatable[name] ?? 0)) return false;
  return true;
}

function indexCounted(view: View): ReadonlyMap<string, { node: Node; taints: readonly Taint[] }> {
  // A Fargate node's taint came with its one pod, and no DaemonSet belongs on a virtual node.
  const entries = view.nodes
    .filter((node) => !virtualPlatformOf(node))
    .map((node) => {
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
