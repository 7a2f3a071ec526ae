import type { Node } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import type { OwnerLink } from './owner-link.ts';

export type PoolType = 'karpenter' | 'eks' | 'gke' | 'aks' | 'cluster-api' | 'label';

export const PROPAGATIONS = ['Always', 'OnInitialization'] as const;

export type Propagation = (typeof PROPAGATIONS)[number];

export interface PoolTaint extends Taint {
  /** Only in Cluster API. */
  readonly propagation?: string;
  /** No definition was read: most of the pool's nodes have it. */
  readonly inferred?: true;
}

/** What makes a node, and will make its replacement. */
export interface Pool {
  /** Comes from its type and name, so it is the same after a restart. */
  readonly id: string;
  readonly type: PoolType;
  /** What its owner calls it: `EKS node group`, `MachineDeployment`. */
  readonly kind: string;
  readonly name: string;
  /** Sorted by name. */
  readonly nodes: readonly Node[];
  /** Whether its taints were read from its definition, and not inferred from its nodes. */
  readonly declared: boolean;
  /** What its next node will have. */
  readonly taints: readonly PoolTaint[];
  /** What its next node will have at first, until something clears them. */
  readonly startupTaints: readonly PoolTaint[];
  /** The objects that define it, top-most last. None for a pool that lives in a cloud's API. */
  readonly chain: readonly OwnerLink[];
  /** In Cluster API, the kubeadm configuration that lists taints for its nodes to join with. */
  readonly bootstrap?: OwnerLink;
}

/** `MachineDeployment workers`. */
export function poolTitle({ kind, name }: Pick<Pool, 'kind' | 'name'>): string {
  return `${kind} ${name}`;
}
