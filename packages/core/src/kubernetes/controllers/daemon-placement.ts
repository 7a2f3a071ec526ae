import type { Node, Pod } from '../../model/records.ts';
import { selectsNode } from '../../model/selectors/node-selector.ts';
import { blockingTaints } from '../../model/taints/matching.ts';

/** `keeps`: no pod is made there, but one that already runs is left alone. */
export type DaemonPlacement = 'not-selected' | 'deletes' | 'keeps' | 'runs';

/** The DaemonSet controller's decision for one node. `pod` comes from admitting the DaemonSet. */
export function daemonPlacement(pod: Pod, node: Node): DaemonPlacement {
  // The controller chooses nodes by its template, and knows nothing of what admission will add.
  const spec = pod.written ?? pod.spec;
  if ((pod.nodeName ?? node.name) !== node.name || !selectsNode({ spec, pinnedTo: pod.pinnedTo }, node))
    return 'not-selected';
  const blocking = blockingTaints(spec.tolerations, node.taints);
  if (blocking.length === 0) return 'runs';
  return blocking.some(({ effect }) => effect === 'NoExecute') ? 'deletes' : 'keeps';
}
