import { memoize } from '../cluster/memoize.ts';
import type { View } from '../cluster/view.ts';
import type { Node, Pod, PodSpec } from '../model/records.ts';
import type { Taint, Toleration } from '../model/taint.ts';
import type { Judgement } from '../scheduling/index.ts';
import { selectsNode } from '../selectors/node-selector.ts';
import { blockingTaints } from '../taints/matching.ts';

const selectionId = memoize(({ fields, nodeTerms }: PodSpec) =>
  JSON.stringify([fields.nodeSelector, nodeTerms]),
);
const selections = memoize((_nodes: readonly Node[]) => new Map<string, readonly Node[]>());

/** The nodes that the pod's node selector, node affinity and node name allow. Many workloads share an answer. */
export function selectedNodes(view: View, pod: Pod): readonly Node[] {
  const only = pod.pinnedTo ?? pod.nodeName;
  if (only !== undefined) {
    const node = view.node(only);
    return node && selectsNode(pod, node) ? [node] : [];
  }
  const [known, id] = [selections(view.nodes), selectionId(pod.spec)];
  const nodes = known.get(id) ?? view.nodes.filter((node) => selectsNode(pod, node));
  known.set(id, nodes);
  return nodes;
}

/** Asks once for each distinct list of taints. */
export function filterByTaints(nodes: readonly Node[], accepts: (node: Node) => boolean): readonly Node[] {
  const answers = new Map<readonly Taint[], boolean>();
  return nodes.filter((node) => {
    let isAccepted = answers.get(node.taints);
    if (isAccepted === undefined) answers.set(node.taints, (isAccepted = accepts(node)));
    return isAccepted;
  });
}

const toleratedAmong = memoize((nodes: readonly Node[]) =>
  memoize((tolerations: readonly Toleration[]) =>
    filterByTaints(nodes, ({ taints }) => blockingTaints(tolerations, taints).length === 0),
  ),
);

/** The nodes that the pod selects and tolerates. No other can be feasible. */
export function usableNodes(view: View, pod: Pod): readonly Node[] {
  return toleratedAmong(selectedNodes(view, pod))(pod.spec.tolerations);
}

/** The judgement's feasible nodes, found without testing those that labels or taints rule out. */
export function feasibleNodesOf(judgement: Judgement): readonly Node[] {
  return usableNodes(judgement.view, judgement.pod).filter((node) => judgement.fits(node));
}
