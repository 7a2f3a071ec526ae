import { memoize } from '../../cluster/memoize.ts';
import type { View } from '../../cluster/view.ts';
import type { Node, Pod } from '../../model/records.ts';
import type { Taint, Toleration } from '../../model/taint.ts';
import { poolOf } from '../../pools/index.ts';
import { matchesTerm } from '../../selectors/node-selector.ts';
import { formatTaint } from '../../taints/identity.ts';
import { blockingTaints, tolerates } from '../../taints/matching.ts';
import { listed } from '../../text/phrases.ts';
import {
  isLargeEnough,
  lastingGroups,
  selectedGroups,
  selectedIn,
  type LastingGroup,
} from '../lasting-groups.ts';
import { atEntry, type Hit, type Rule } from '../rule.ts';
import { culprits } from '../wording.ts';
import { checkedWorkloads, nextPod, type Checked } from '../workloads.ts';

interface UnsteeredHit extends Hit {
  /** Absent where the toleration opens several. */
  readonly group: LastingGroup | undefined;
}

function mayEnter(group: LastingGroup, pod: Pod): boolean {
  if (blockingTaints(pod.spec.tolerations, group.taints).length > 0) return false;
  return selectedIn(group, pod).some((node) => isLargeEnough(node, pod));
}

function prefers({ spec }: Pod, nodes: readonly Node[]): boolean {
  const terms = spec.fields.affinity?.nodeAffinity?.preferredDuringSchedulingIgnoredDuringExecution ?? [];
  return terms.some(({ preference = {} }) => nodes.some((node) => matchesTerm(preference, node)));
}

function groupsByKey(view: View): ReadonlyMap<string | undefined, readonly LastingGroup[]> {
  const byKey = new Map<string, LastingGroup[]>();
  for (const group of lastingGroups(view)) {
    for (const key of new Set(group.reserving.map((taint) => taint.key))) {
      if (!byKey.get(key)?.push(group)) byKey.set(key, [group]);
    }
  }
  return byKey;
}

/** The reserved groups that this toleration helps the pod to enter, and that it does not prefer. */
function* unsteeredGroups(view: View, toleration: Toleration, pod: Pod): Iterable<LastingGroup> {
  const isOpened = (taint: Taint): boolean => taint.key === toleration.key && tolerates(toleration, taint);
  const [keyed, selected] = [view.memo(groupsByKey).get(toleration.key) ?? [], selectedGroups(view, pod)];
  for (const group of keyed.length < selected.length ? keyed : selected) {
    if (group.reserving.some(isOpened) && mayEnter(group, pod) && !prefers(pod, group.nodes)) yield group;
  }
}

const nameOf = memoize(({ reserving }: LastingGroup): string => listed(reserving.map(formatTaint)));

/** A label that all the group's nodes have, and no node that is open to everyone, but for its own pool's strays. */
function labelOf(view: View, group: LastingGroup): string | undefined {
  const pools = new Set(group.nodes.flatMap((node) => poolOf(view, node) ?? []));
  const isStray = (node: Node): boolean => {
    const pool = poolOf(view, node);
    return pool !== undefined && pools.has(pool) && pool.taints.length > 0;
  };
  const open = lastingGroups(view)
    .flatMap(({ taints, nodes }) => (taints.length === 0 ? nodes : []))
    .filter((node) => !isStray(node));
  const marks = Object.entries(group.nodes[0]?.labels ?? {}).filter(
    ([key, value]) =>
      key !== 'kubernetes.io/hostname' &&
      group.nodes.every(({ labels }) => labels[key] === value) &&
      !open.some(({ labels }) => labels[key] === value),
  );
  const mark =
    marks.find(([key]) => group.reserving.some((taint) => taint.key === key)) ??
    marks.find(([key]) => /pool|group/i.test(key)) ??
    marks[0];
  return mark && `${mark[0]}: ${JSON.stringify(mark[1])}`;
}

export const tolerationWithoutAffinity: Rule<Checked, UnsteeredHit> = {
  id: 'toleration-without-affinity',
  severity: 'info',
  summary: 'A workload that may enter a reserved pool but is not steered to it',
  subjects: checkedWorkloads,
  check(checked, view) {
    const { written, isDaemonSet, isStatic, isInvalid } = checked;
    if (isDaemonSet || isStatic || isInvalid || checked.workload.controller?.template.spec?.nodeName)
      return [];
    const pod = nextPod(checked);
    const hits = written.flatMap((toleration, index) => {
      const [group, another] = unsteeredGroups(view, toleration, pod);
      if (!group) return [];
      const reserved = another ? `taints with the key ${toleration.key}` : nameOf(group);
      return { cause: reserved, objects: [atEntry(checked, index)], group: another ? undefined : group };
    });
    const isOpenToAll = (group: LastingGroup): boolean => group.taints.length === 0 && mayEnter(group, pod);
    return hits.length > 0 && selectedGroups(view, pod).some(isOpenToAll) ? hits : [];
  },
  describe(hits, view) {
    const [{ cause, group }] = hits;
    const who = culprits(hits, 'workload');
    const label = group && labelOf(view, group);
    const otherwise = group
      ? 'No label sets those nodes apart. Give their pool one, and select it with a node selector or affinity.'
      : 'Select the pool that is meant, with a node selector or affinity.';
    return {
      taint: group?.reserving[0],
      message: `${who.text} may run on the nodes reserved by ${cause}, or just as well on others. A toleration allows, and does not attract.`,
      fix: label
        ? `To run only there, add nodeSelector: {${label}}. To prefer those nodes, add a preferred node affinity.`
        : otherwise,
    };
  },
};
