import type { View } from '../../cluster/view.ts';
import { categoryOf, isTransient } from '../../providers/catalogue/index.ts';
import type { Actor } from './records.ts';
import { CORDON, taintOf } from './state.ts';

export const OWN_MANAGER = 'taintmap';

/** Unless a client names its manager, the API server takes the first word of its user agent. */
const HAND_TOOLS = /^(kubectl.*|oc|taintmap|k9s|headlamp|(free|open)?lens|node-fetch|curl|mozilla)$/i;
const NODE_MANAGERS =
  /^(kubelet|k3s|kube-controller-manager|.*cloud-controller-manager|cluster-autoscaler|karpenter)$/;

export function isHandTool(manager: string | undefined): boolean {
  return manager !== undefined && HAND_TOOLS.test(manager);
}

/** A program that writes to nodes all day, and only ever its own taints. */
export function isNodeManager(manager: string | undefined): boolean {
  return manager !== undefined && NODE_MANAGERS.test(manager);
}

/** A fault's taint is transient too, but is rare enough to be news. */
export function isRoutineTaint(view: View, part: string): boolean {
  const taint = taintOf(part);
  return isTransient(view, taint) && categoryOf(view, taint) !== 'fault';
}

/** For a change to these parts of a node's state. With no manager, it may well be a person's. */
export function actorOf(view: View, parts: readonly string[], manager: string | undefined): Actor {
  if (isHandTool(manager)) return 'person';
  if (parts.every((part) => (part === CORDON ? isNodeManager(manager) : isRoutineTaint(view, part))))
    return 'routine';
  return manager === undefined ? 'person' : 'program';
}
