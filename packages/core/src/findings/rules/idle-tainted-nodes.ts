import { isControlPlaneNode } from '../../catalogue/index.ts';
import type { View } from '../../cluster/view.ts';
import { formatAmount, isExtendedResource } from '../../model/quantity.ts';
import type { Node } from '../../model/records.ts';
import type { Toleration } from '../../model/taint.ts';
import { formatTaint } from '../../taints/identity.ts';
import { blockingTaints } from '../../taints/matching.ts';
import { listed } from '../../text/phrases.ts';
import { lastingGroups, type LastingGroup } from '../lasting-groups.ts';
import type { Hit, Rule } from '../rule.ts';
import { culprits } from '../wording.ts';
import { checkedWorkloads } from '../workloads.ts';

interface IdleHit extends Hit {
  readonly group: LastingGroup;
  readonly node: Node;
}

function tolerationSets(view: View): readonly (readonly Toleration[])[] {
  const sets = new Set<readonly Toleration[]>();
  for (const { pod, workload, isDaemonSet, isStatic } of checkedWorkloads(view)) {
    if (isDaemonSet || isStatic) continue;
    sets.add(pod.spec.tolerations);
    for (const pods of workload.podGroups) for (const { spec } of pods) sets.add(spec.tolerations);
  }
  return [...sets];
}

function capacityOf(nodes: readonly Node[]): string {
  const totals = new Map<string, number>();
  for (const [name, amount] of nodes.flatMap(({ allocatable = {} }) => Object.entries(allocatable))) {
    const isShown = name === 'cpu' || name === 'memory' || isExtendedResource(name);
    if (isShown && amount > 0) totals.set(name, (totals.get(name) ?? 0) + amount);
  }
  return listed([...totals].map(([name, amount]) => `${formatAmount(name, amount)} ${name}`));
}

export const idleTaintedNodes: Rule<LastingGroup, IdleHit> = {
  id: 'idle-tainted-nodes',
  severity: 'info',
  summary: 'Reserved capacity that nothing but DaemonSets tolerates',
  subjects: (view) => (view.isComplete('Pod') ? lastingGroups(view) : []),
  check(group, view) {
    const isTolerated = (set: readonly Toleration[]): boolean =>
      blockingTaints(set, group.taints).length === 0;
    if (group.reserving.length === 0 || view.memo(tolerationSets).some(isTolerated)) return [];
    const cause = listed(group.taints.map(formatTaint), group.taints.length);
    return group.nodes
      .filter((node) => !isControlPlaneNode(node))
      .map((node) => ({ cause, objects: [node], group, node }));
  },
  describe(hits) {
    const [{ cause, group }] = hits;
    const who = culprits(hits, 'node');
    const capacity = capacityOf(hits.map(({ node }) => node));
    return {
      taint: group.reserving[0],
      message: `${who.text} ${who.verb('is', 'are')} reserved by ${cause}, which no workload but a DaemonSet tolerates.${capacity && ` That sets aside ${capacity}.`}`,
      fix: 'Add the toleration to the workload that the nodes are meant for, or scale their pool down.',
    };
  },
};
