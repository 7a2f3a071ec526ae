import { counted, listed } from '../../../base/text/phrases.ts';
import type { View } from '../../../cluster/view.ts';
import { formatAmount } from '../../../model/quantity.ts';
import type { Node, Pod } from '../../../model/records.ts';
import { passesTaints } from '../../../model/taints/matching.ts';
import { acceleratorsOf, holdsAcceleratorRoom } from '../../../providers/accelerators.ts';
import { isControlPlaneNode, reservesPool } from '../../../providers/catalogue/index.ts';
import type { Hit, Rule } from '../rule.ts';
import { culprits } from '../wording.ts';
import { checkedWorkloads, type Checked } from '../workloads.ts';

interface RoomHit extends Hit {
  readonly pod: Pod;
  readonly accelerators: string;
  readonly way: keyof typeof FIXES;
}

const FIXES = {
  open: 'Taint those nodes, as with nvidia.com/gpu=present:NoSchedule, and tolerate that only in workloads that request an accelerator.',
  tolerated:
    'Remove or narrow the toleration that lets them in. If they do use the accelerator, request it under resources.limits.',
  despite:
    'They do not tolerate the taint of those nodes, so a restart moves them. Check that they fit elsewhere.',
} as const;

/** Where every worker has accelerators, there is nowhere else to run. */
function hasBothKinds({ nodes }: View): boolean {
  const isPlain = (node: Node): boolean => acceleratorsOf(node).length === 0;
  return !nodes.every(isPlain) && nodes.some((node) => isPlain(node) && !isControlPlaneNode(node));
}

function wayIn(view: View, pod: Pod, node: Node): RoomHit['way'] {
  const reserving = node.taints.filter((taint) => reservesPool(view, taint, node));
  if (reserving.length === 0) return 'open';
  return passesTaints(pod.spec.tolerations, reserving) ? 'tolerated' : 'despite';
}

export const noAcceleratorRequest: Rule<Checked, RoomHit> = {
  id: 'no-accelerator-request',
  severity: 'info',
  summary: 'Pods that hold room on accelerator nodes and request no accelerator',
  subjects: (view) => (hasBothKinds(view) ? checkedWorkloads(view) : []),
  check: (checked, view) =>
    checked.workload.podGroups.flat().flatMap((pod) => {
      const node = view.node(pod.nodeName ?? '');
      if (!node || !holdsAcceleratorRoom(pod, node)) return [];
      const [accelerators, way] = [listed(acceleratorsOf(node)), wayIn(view, pod, node)];
      return { cause: `${accelerators} ${way}`, objects: [checked, pod, node], pod, accelerators, way };
    }),
  describe(hits) {
    const [{ accelerators, way }] = hits;
    const held = ['cpu', 'memory'].flatMap((name) => {
      const amount = hits.reduce((sum, { pod }) => sum + (pod.spec.requests[name] ?? 0), 0);
      return amount > 0 ? `${formatAmount(name, amount)} ${name}` : [];
    });
    const who = culprits(hits, 'workload');
    return {
      message: `${who.text} ${who.verb('holds', 'hold')} ${listed(held)} on nodes with ${accelerators}, in ${counted(hits.length, 'pod that requests', 'pods that request')} no accelerator. A pod that needs one may find no room beside it.`,
      fix: FIXES[way],
    };
  },
};
