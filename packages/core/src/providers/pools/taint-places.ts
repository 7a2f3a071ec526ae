import { valueAt, type FieldPath } from '../../model/field-path.ts';

export const NODE_POOL_TAINTS = ['spec', 'template', 'spec', 'taints'] as const;
export const NODE_POOL_STARTUP_TAINTS = ['spec', 'template', 'spec', 'startupTaints'] as const;

export const WORKER_LISTS = { MachineDeployment: 'machineDeployments', MachinePool: 'machinePools' } as const;

export type WorkerKind = keyof typeof WORKER_LISTS;

/** Where a Cluster and a ClusterClass hold their `controlPlane` and `workers`. */
export const TOPOLOGY_ROOTS = { Cluster: ['spec', 'topology'], ClusterClass: ['spec'] } as const;

/** Where a Cluster API kind with one list holds it. */
export function machineTaintsPath(kind: string, apiVersion: string): FieldPath | undefined {
  const machineTemplate = apiVersion.endsWith('/v1beta1')
    ? ['machineTemplate', 'taints']
    : ['machineTemplate', 'spec', 'taints'];
  switch (kind) {
    case 'Machine':
      return ['spec', 'taints'];
    case 'MachineSet':
    case 'MachineDeployment':
    case 'MachinePool':
      return ['spec', 'template', 'spec', 'taints'];
    case 'KubeadmControlPlane':
      return ['spec', ...machineTemplate];
    case 'KubeadmControlPlaneTemplate':
      return ['spec', 'template', 'spec', ...machineTemplate];
    default:
      return undefined;
  }
}

/** The taint list of each worker entry of a Cluster or a ClusterClass. */
export function workerPaths(object: unknown, root: FieldPath, kind: WorkerKind): FieldPath[] {
  const list = [...root, 'workers', WORKER_LISTS[kind]];
  const entries = valueAt(object, list);
  return Array.isArray(entries) ? entries.map((_, index) => [...list, index, 'taints']) : [];
}

const KUBEADM_ROOTS: ReadonlyMap<string, FieldPath> = new Map([
  ['KubeadmConfigTemplate', ['spec', 'template', 'spec']],
  ['KubeadmControlPlane', ['spec', 'kubeadmConfigSpec']],
  ['KubeadmControlPlaneTemplate', ['spec', 'template', 'spec', 'kubeadmConfigSpec']],
]);

/** Where kubeadm's configuration lists the taints of a cluster's first node, or of those that join it. */
export function kubeadmTaintsPath(
  kind: string,
  part: 'initConfiguration' | 'joinConfiguration',
): FieldPath | undefined {
  const root = KUBEADM_ROOTS.get(kind);
  return root && [...root, part, 'nodeRegistration', 'taints'];
}
