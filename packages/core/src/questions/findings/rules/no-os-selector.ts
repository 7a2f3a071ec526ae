import type { View } from '../../../cluster/view.ts';
import type { Node } from '../../../model/records.ts';
import { selectsNode } from '../../../model/selectors/node-selector.ts';
import { passesTaints } from '../../../model/taints/matching.ts';
import { choosesSystem, isWindows, SELECT_LINUX } from '../../../providers/platforms/windows.ts';
import { permanentGroups, selectedIn, type PermanentGroup } from '../permanent-groups.ts';
import type { Rule } from '../rule.ts';
import { culprits } from '../wording.ts';
import { checkedWorkloads, isDormant, nextPod, type Checked } from '../workloads.ts';

function windowsGroups(view: View): readonly PermanentGroup[] {
  return permanentGroups(view)
    .map((group) => ({ ...group, nodes: group.nodes.filter(isWindows) }))
    .filter(({ nodes }) => nodes.length > 0);
}

export const noOsSelector: Rule<Checked> = {
  id: 'no-os-selector',
  severity: 'warning',
  summary: 'A workload that could land on Linux and Windows nodes alike',
  subjects: (view) => (view.memo(windowsGroups).length > 0 ? checkedWorkloads(view) : []),
  check(checked, view) {
    const pod = nextPod(checked);
    if (checked.isStatic || isDormant(checked) || choosesSystem(pod)) return [];
    if (checked.kind === 'Pod' && pod.nodeName !== undefined) return [];
    const isOpen = (group: PermanentGroup): boolean =>
      passesTaints(pod.spec.tolerations, group.taints) && selectedIn(group, pod).length > 0;
    const isLinuxChoice = (node: Node): boolean => !isWindows(node) && selectsNode(pod, node);
    const isTorn = view.memo(windowsGroups).some(isOpen) && view.nodes.some(isLinuxChoice);
    return isTorn ? [{ cause: '', objects: [checked] }] : [];
  },
  describe(hits) {
    const who = culprits(hits, 'workload');
    return {
      message: `${who.text} ${who.verb('selects', 'select')} no operating system, and could land on a Windows node, where a Linux pod cannot start.`,
      fix: `${SELECT_LINUX} Or taint the Windows nodes.`,
    };
  },
};
