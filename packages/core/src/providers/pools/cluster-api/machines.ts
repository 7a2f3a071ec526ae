import { memoize } from '../../../base/memoize.ts';
import type { View } from '../../../cluster/view.ts';
import { nameKey } from '../../../model/object.ts';
import type { Node, Plain } from '../../../model/records.ts';

const PREFIX = 'cluster.x-k8s.io/';

export const CLUSTER_NAME = `${PREFIX}cluster-name`;

export type MachineAnnotation =
  'machine' | 'cluster-name' | 'cluster-namespace' | 'owner-kind' | 'owner-name';

export function machineAnnotation(node: Node, name: MachineAnnotation): string | undefined {
  return node.annotations[PREFIX + name] || undefined;
}

/** The `taintId`s of the node's `Always` taints. Absent until Cluster API has initialised the node's taints. */
export function taintsFromMachine(node: Node): readonly string[] | undefined {
  return node.annotations[`${PREFIX}taints-from-machine`]?.split(',').filter(Boolean);
}

type Member = Plain<'Machine' | 'MachineSet' | 'MachineDeployment' | 'MachinePool' | 'KubeadmControlPlane'>;

export function clusterNameOf(object: Member): string | undefined {
  const named = object.kind === 'KubeadmControlPlane' ? undefined : object.spec?.clusterName;
  return (
    named ?? object.labels[CLUSTER_NAME] ?? (object.owner?.kind === 'Cluster' ? object.owner.name : undefined)
  );
}

interface MachineIndex {
  readonly byName: ReadonlyMap<string, Plain<'Machine'>[]>;
  readonly byNodeName: ReadonlyMap<string, Plain<'Machine'>[]>;
  readonly clusters: number;
}

const indexMachines = memoize((machines: ReadonlyMap<string, Plain<'Machine'>>): MachineIndex => {
  const byName = new Map<string, Plain<'Machine'>[]>();
  const byNodeName = new Map<string, Plain<'Machine'>[]>();
  const clusters = new Set<string>();
  for (const machine of machines.values()) {
    const nodeName = machine.status?.nodeRef?.name;
    byName.set(machine.name, [...(byName.get(machine.name) ?? []), machine]);
    if (nodeName) byNodeName.set(nodeName, [...(byNodeName.get(nodeName) ?? []), machine]);
    clusters.add(nameKey(machine.namespace, clusterNameOf(machine) ?? ''));
  }
  return { byName, byNodeName, clusters: clusters.size };
});

function agree(a: string | undefined, b: string | undefined): boolean {
  return a === undefined || b === undefined || a === b;
}

/** A management cluster holds the Machines of many clusters, whose nodes can share names. */
export function machineOf(view: View, node: Node): Plain<'Machine'> | undefined {
  const { byName, byNodeName, clusters } = indexMachines(view.all('Machine'));
  if (clusters === 0) return undefined;
  const named = machineAnnotation(node, 'machine');
  const clusterName = machineAnnotation(node, 'cluster-name');
  const [machine, rival] = ((named ? byName.get(named) : byNodeName.get(node.name)) ?? []).filter(
    (each) =>
      agree(machineAnnotation(node, 'cluster-namespace'), each.namespace) &&
      agree(clusterName, clusterNameOf(each)) &&
      (named !== undefined || agree(node.providerID, each.spec?.providerID)),
  );
  if (!machine || rival) return undefined;
  const isVouchedFor =
    (named ?? clusterName ?? taintsFromMachine(node)) !== undefined ||
    (node.providerID !== undefined && node.providerID === machine.spec?.providerID) ||
    (view.settings.source === 'files' && clusters === 1);
  return isVouchedFor ? machine : undefined;
}
