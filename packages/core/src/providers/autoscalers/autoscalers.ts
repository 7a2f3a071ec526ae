import { memoize } from '../../base/memoize.ts';
import type { View } from '../../cluster/view.ts';
import type { Meta } from '../../model/object.ts';
import type { Node } from '../../model/records.ts';
import { NODE_POOL_LABEL } from '../catalogue/index.ts';

/** Autoscalers that the cluster shows signs of, and whose pools cannot be read. */
export interface UnreadAutoscalers {
  readonly karpenter: boolean;
  readonly clusterAutoscaler: boolean;
}

const signsOnNodes = memoize((nodes: readonly Node[]): UnreadAutoscalers => ({
  karpenter: nodes.some(({ labels }) => labels[NODE_POOL_LABEL] !== undefined),
  clusterAutoscaler: nodes.some(({ taints }) => taints.some(({ key }) => key.endsWith('ClusterAutoscaler'))),
}));

function isClusterAutoscaler({ name, labels }: Meta): boolean {
  const names = [name, labels.app, labels['k8s-app'], labels['app.kubernetes.io/name']];
  return names.some((each) => each?.includes('cluster-autoscaler') && !/overprovision|operator/.test(each));
}

function findAutoscalers(view: View): UnreadAutoscalers {
  const signs = signsOnNodes(view.nodes);
  let { clusterAutoscaler } = signs;
  for (const [, [pod]] of view.podIndexes.byOwner.entries()) {
    if (clusterAutoscaler) break;
    clusterAutoscaler = pod !== undefined && isClusterAutoscaler(pod);
  }
  const hasPools = view.all('NodePool').size > 0 || view.isComplete('NodePool');
  return { karpenter: signs.karpenter && !hasPools, clusterAutoscaler };
}

export function unreadAutoscalers(view: View): UnreadAutoscalers {
  return view.memo(findAutoscalers);
}
