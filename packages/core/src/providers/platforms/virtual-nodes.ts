import type { Node } from '../../model/records.ts';

/** Nodes that stand for a cloud's container service, and are no machines to run an agent on. */
export interface VirtualNodes {
  readonly name: string;
  readonly label: { readonly key: string; readonly value: string };
  /** Why a DaemonSet's pod cannot run there, as a clause. */
  readonly limit: string;
}

export const VIRTUAL_KUBELET: VirtualNodes = {
  name: 'virtual',
  label: { key: 'type', value: 'virtual-kubelet' },
  limit: 'a virtual node has no host for a DaemonSet to serve',
};

export function isNodeOf({ label }: VirtualNodes, node: Node): boolean {
  return node.labels[label.key] === label.value;
}
