import type { View } from '../cluster/view.ts';
import type { FilterName, Judgement } from '../kubernetes/scheduler/index.ts';
import { selectedAmong, toleratedAmong } from '../kubernetes/scheduler/node-subsets.ts';
import type { Node, Pod } from '../model/records.ts';
import { selectsNode } from '../model/selectors/node-selector.ts';

/** The nodes that the pod's node selector, node affinity and node name allow. Many workloads share an answer. */
export function selectedNodes(view: View, pod: Pod): readonly Node[] {
  const only = pod.pinnedTo ?? pod.nodeName;
  if (only === undefined) return selectedAmong(view.nodes, pod.spec);
  const node = view.node(only);
  return node && selectsNode(pod, node) ? [node] : [];
}

/** The nodes that the pod selects and tolerates. No other can be feasible. */
export function usableNodes(view: View, pod: Pod): readonly Node[] {
  return toleratedAmong(selectedNodes(view, pod), pod.spec.tolerations);
}

const PASSED_BY_USABLE: ReadonlySet<FilterName> = new Set(['TaintToleration', 'NodeAffinity']);

/** The judgement's feasible nodes, found without testing those that labels or taints rule out. */
export function feasibleNodesOf(judgement: Judgement): readonly Node[] {
  return judgement.fitting(usableNodes(judgement.view, judgement.pod), PASSED_BY_USABLE);
}
