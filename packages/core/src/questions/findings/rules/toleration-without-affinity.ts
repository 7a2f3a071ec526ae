import { memoize } from '../../../base/memoize.ts';
import { listed } from '../../../base/text/phrases.ts';
import type { View } from '../../../cluster/view.ts';
import type { Node, Pod } from '../../../model/records.ts';
import { matchesTerm } from '../../../model/selectors/node-selector.ts';
import type { Taint, Toleration } from '../../../model/taint.ts';
import { formatTaint } from '../../../model/taints/identity.ts';
import { passesTaints, tolerates } from '../../../model/taints/matching.ts';
import { mayPass } from '../../../model/taints/taint-index.ts';
import { reservesPool } from '../../../providers/catalogue/index.ts';
import { poolOf } from '../../../providers/pools/index.ts';
import {
  isLargeEnough,
  permanentGroups,
  selectedGroups,
  selectedIn,
  type PermanentGroup,
} from '../permanent-groups.ts';
import { atEntry, type Hit, type Rule } from '../rule.ts';
import { culprits } from '../wording.ts';
import { checkedWorkloads, nextPod, type Checked } from '../workloads.ts';

interface UnsteeredHit extends Hit {
  /** Absent where the toleration opens several. */
  readonly group: PermanentGroup | undefined;
}

function mayEnter(group: PermanentGroup, pod: Pod): boolean {
  if (!passesTaints(pod.spec.tolerations, group.taints)) return false;
  return selectedIn(group, pod).some((node) => isLargeEnough(node, pod));
}

function prefers({ spec }: Pod, nodes: readonly Node[]): boolean {
  const terms = spec.fields.affinity?.nodeAffinity?.preferredDuringSchedulingIgnoredDuringExecution ?? [];
  return terms.some(({ preference = {} }) => nodes.some((node) => matchesTerm(preference, node)));
}

/** The nodes that are meant for everyone. One that has only lost its pool's taint is not. */
function openGroup(view: View): PermanentGroup | undefined {
  const group = permanentGroups(view).find(({ taints }) => taints.length === 0);
  const isMeant = (node: Node): boolean =>
    !poolOf(view, node)?.taints.some((taint) => reservesPool(view, taint));
  return group && { ...group, nodes: group.nodes.filter(isMeant) };
}

/** The reserved groups that this toleration helps the pod to enter, and that it does not prefer. */
function* unsteeredGroups(
  groups: readonly PermanentGroup[],
  toleration: Toleration,
  pod: Pod,
): Iterable<PermanentGroup> {
  const isOpened = (taint: Taint): boolean => taint.key === toleration.key && tolerates(toleration, taint);
  for (const group of groups) {
    if (group.reserving.some(isOpened) && mayEnter(group, pod) && !prefers(pod, group.nodes)) yield group;
  }
}

const nameOf = memoize(({ reserving }: PermanentGroup): string => listed(reserving.map(formatTaint)));

/** A label that all the group's nodes have, and no node that is open to everyone. */
function labelOf(view: View, group: PermanentGroup): string | undefined {
  const open = view.memo(openGroup)?.nodes ?? [];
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
    const open = view.memo(openGroup);
    if (!open || !mayEnter(open, pod)) return [];
    const groups = mayPass(selectedGroups(view, pod), pod.spec.tolerations);
    return written.flatMap((toleration, index) => {
      const [group, another] = unsteeredGroups(groups, toleration, pod);
      if (!group) return [];
      const reserved = another ? `taints with the key ${toleration.key}` : nameOf(group);
      return { cause: reserved, objects: [atEntry(checked, index)], group: another ? undefined : group };
    });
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
