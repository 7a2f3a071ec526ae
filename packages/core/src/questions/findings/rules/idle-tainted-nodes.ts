import { listed } from '../../../base/text/phrases.ts';
import type { View } from '../../../cluster/view.ts';
import { formatAmount, isExtendedResource } from '../../../model/quantity.ts';
import type { Node } from '../../../model/records.ts';
import type { Taint, Toleration } from '../../../model/taint.ts';
import { formatTaint } from '../../../model/taints/identity.ts';
import { listById, matchId, matchIds, totalLength } from '../../../model/taints/match-ids.ts';
import { passesTaints } from '../../../model/taints/matching.ts';
import { isControlPlaneNode } from '../../../providers/catalogue/index.ts';
import { virtualPlatformOf } from '../../../providers/platforms/index.ts';
import { permanentGroups, type PermanentGroup } from '../permanent-groups.ts';
import type { Hit, Rule } from '../rule.ts';
import { culprits } from '../wording.ts';
import { checkedWorkloads } from '../workloads.ts';

interface IdleHit extends Hit {
  readonly group: PermanentGroup;
  readonly node: Node;
}

/** By the `matchId` of each toleration in them. */
function tolerationSets(view: View): ReadonlyMap<string, readonly (readonly Toleration[])[]> {
  const sets = new Set<readonly Toleration[]>();
  for (const { pod, workload, isDaemonSet, isStatic } of checkedWorkloads(view)) {
    if (isDaemonSet || isStatic) continue;
    sets.add(pod.spec.tolerations);
    for (const pods of workload.podGroups) for (const { spec } of pods) sets.add(spec.tolerations);
  }
  return listById(sets, (set) => set.map(matchId));
}

/** A set has to tolerate every taint, so it is enough to try those that may tolerate the least popular one. */
function isTolerated(view: View, taints: readonly Taint[]): boolean {
  const sets = view.common.memo(tolerationSets);
  const [fewest = []] = taints
    .map((taint) => matchIds(taint).map((id) => sets.get(id) ?? []))
    .toSorted((a, b) => totalLength(a) - totalLength(b));
  return fewest.some((list) => list.some((set) => passesTaints(set, taints)));
}

function capacityOf(nodes: readonly Node[]): string {
  const totals = new Map<string, number>();
  for (const [name, amount] of nodes.flatMap(({ allocatable = {} }) => Object.entries(allocatable))) {
    const isShown = name === 'cpu' || name === 'memory' || isExtendedResource(name);
    if (isShown && amount > 0) totals.set(name, (totals.get(name) ?? 0) + amount);
  }
  return listed([...totals].map(([name, amount]) => `${formatAmount(name, amount)} ${name}`));
}

export const idleTaintedNodes: Rule<PermanentGroup, IdleHit> = {
  id: 'idle-tainted-nodes',
  severity: 'info',
  summary: 'Reserved capacity that nothing but DaemonSets tolerates',
  subjects: (view) => (view.isComplete('Pod') ? permanentGroups(view) : []),
  check(group, view) {
    if (group.reserving.length === 0 || isTolerated(view, group.taints)) return [];
    const cause = listed(group.taints.map(formatTaint), group.taints.length);
    return group.nodes
      .filter((node) => !isControlPlaneNode(node) && !virtualPlatformOf(node))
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
