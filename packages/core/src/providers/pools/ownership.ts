import type { View } from '../../cluster/view.ts';
import type { Node } from '../../model/records.ts';
import { chainFrom, decidingLink, isMachinePool, nodeOwnerOf } from './cluster-api/chain.ts';
import { taintsFromMachine } from './cluster-api/machines.ts';
import {
  bootstrapNote,
  FEATURE_GATE_NOTE,
  MACHINE_POOL_NOTE,
  UNREAD_OWNERS_NOTE,
} from './cluster-api/notes.ts';
import type { OwnerLink } from './owner-link.ts';
import type { Pool } from './pool.ts';
import { poolOf } from './pools.ts';

export interface Ownership {
  /** Top-most last. */
  readonly chain: readonly OwnerLink[];
  /** The link whose list counts. */
  readonly deciding: OwnerLink | undefined;
  readonly notes: readonly string[];
}

function clusterApiOwnership(chain: readonly OwnerLink[], bootstrap: OwnerLink | undefined): Ownership {
  const isUnread = chain.length === 0 || chain.some(({ object }) => !object);
  const isInert = isMachinePool(chain);
  const deciding = isInert ? undefined : decidingLink(chain);
  const notes = [
    ...(isUnread ? [UNREAD_OWNERS_NOTE] : []),
    ...(isInert ? [MACHINE_POOL_NOTE] : []),
    ...(bootstrap ? [bootstrapNote(bootstrap)] : []),
    FEATURE_GATE_NOTE,
  ];
  if (deciding?.taints || !bootstrap) return { chain, deciding: deciding?.taints && deciding, notes };
  // A control plane holds its kubeadm configuration itself.
  const own = chain.findIndex(({ object }) => object === bootstrap.object);
  return { chain: own < 0 ? [...chain, bootstrap] : chain.with(own, bootstrap), deciding: bootstrap, notes };
}

export function poolOwnership(pool: Pool): Ownership {
  if (pool.type === 'cluster-api') return clusterApiOwnership(pool.chain, pool.bootstrap);
  const note = pool.declared
    ? 'Karpenter applies these taints once, when a node registers.'
    : "The pool's definition was not read, so its taints are inferred from what most of its nodes have.";
  return { chain: pool.chain, deciding: pool.declared ? pool.chain[0] : undefined, notes: [note] };
}

/** From the node to its top-most owner. */
export function nodeOwnership(view: View, node: Node): Ownership {
  const owner = nodeOwnerOf(view, node);
  const { machine, group } = owner;
  if (machine || group || taintsFromMachine(node)) {
    return clusterApiOwnership(
      [...(machine ? [machine] : []), ...(group ? chainFrom(view, group, owner) : [])],
      poolOf(view, node)?.bootstrap,
    );
  }
  const pool = poolOf(view, node);
  return pool ? poolOwnership(pool) : { chain: [], deciding: undefined, notes: [] };
}
