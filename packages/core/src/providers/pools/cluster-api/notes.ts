import type { View } from '../../../cluster/view.ts';
import { compareRefs, nameKey } from '../../../model/object.ts';
import type { Plain } from '../../../model/records.ts';
import { formatPath } from '../../../model/field-path.ts';
import { taintsAt, type DeclaredTaint, type OwnerLink } from '../owner-link.ts';
import { TOPOLOGY_ROOTS, workerPaths } from '../taint-places.ts';

export const FEATURE_GATE_NOTE =
  "Cluster API's taints need its MachineTaintPropagation feature gate, which is off by default. With it off, they are refused and nothing is reconciled.";

export const MACHINE_POOL_NOTE =
  'Machine-pool taints are accepted in a topology but do not yet take effect: a MachinePool refuses them.';

export const UNREAD_OWNERS_NOTE =
  "Some of Cluster API's objects were not read. Name the cluster that holds them with --management-context, or add them to the files.";

const FLAG_NOTES: Readonly<Record<string, string>> = {
  kubeletExtraArgs: ', whose register-with-taints replaces nodeRegistration.taints',
  nodeRegistration: ', in its taints and in the register-with-taints of its kubeletExtraArgs',
};

/** Where a pool's kubeadm configuration lists its taints. */
export function bootstrapNote({ kind, namespace, name, path = [] }: OwnerLink): string {
  const where = `${formatPath(path)} of ${kind} ${nameKey(namespace, name)}${FLAG_NOTES[path.at(-1) ?? ''] ?? ''}`;
  return `Nodes join with the taints at ${where}. kubeadm applies them once, so a change reaches only new nodes.`;
}

export interface IneffectiveTaints {
  readonly object: Plain<'Cluster' | 'ClusterClass'>;
  /** `spec.topology.workers.machinePools[0].taints`. */
  readonly path: string;
  readonly taints: readonly DeclaredTaint[];
}

/** Every list of machine-pool taints in a Cluster or a ClusterClass. */
export function ineffectiveMachinePoolTaints(view: View): IneffectiveTaints[] {
  const objects = [...view.all('Cluster').values(), ...view.all('ClusterClass').values()];
  return objects.toSorted(compareRefs).flatMap((object) =>
    workerPaths(object, TOPOLOGY_ROOTS[object.kind], 'MachinePool').flatMap((path) => {
      const taints = taintsAt(object, path);
      return taints ? [{ object, path: formatPath(path), taints }] : [];
    }),
  );
}
