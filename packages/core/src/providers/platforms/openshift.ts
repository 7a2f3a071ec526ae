import { memoize } from '../../base/memoize.ts';
import type { View } from '../../cluster/view.ts';
import type { Node } from '../../model/records.ts';
import type { KnownTaint } from '../catalogue/known-taint.ts';

/** OpenShift never renamed this taint, and its own components tolerate only this key. */
export const OPENSHIFT_MASTER: KnownTaint = {
  key: 'node-role.kubernetes.io/master',
  effects: ['NoSchedule'],
  category: 'control-plane',
  meaning: "Keeps ordinary workloads off OpenShift's control plane.",
  owner: 'OpenShift',
  reverted: 'yes',
  onRemoval: "OpenShift's Machine Config Operator puts it back.",
  remedy:
    'Tolerate it in what has to run there. To open the control plane to all, set mastersSchedulable in the Scheduler resource named cluster.',
  system: true,
};

const hasOwnNodes = memoize((nodes: readonly Node[]) =>
  nodes.some(({ labels }) => 'node.openshift.io/os_id' in labels),
);

export function isOpenShift(view: View): boolean {
  return hasOwnNodes(view.nodes) || view.get('Namespace', 'openshift-kube-apiserver') !== undefined;
}
