import { isControllerTaint } from '../../catalogue/index.ts';
import { removes } from '../../plan/apply-changes.ts';
import type { Change, Edit } from '../../plan/plan.ts';
import { formatTaint } from '../../taints/identity.ts';
import { isAddedByPlatform } from '../drift.ts';
import { poolTitle, type PoolType } from '../pool.ts';
import { clusterApiChange } from './cluster-api.ts';
import { karpenterChange } from './karpenter.ts';
import { aksChange, eksChange, gkeChange } from './managed-pools.ts';
import { unavailable, type Generated, type OwnerRequest } from './request.ts';

const GENERATORS: Readonly<Record<PoolType, (request: OwnerRequest) => Generated>> = {
  karpenter: karpenterChange,
  'cluster-api': clusterApiChange,
  eks: eksChange,
  gke: gkeChange,
  aks: aksChange,
  label: ({ pool }) =>
    unavailable(
      `taintmap does not know what makes the nodes of ${poolTitle(pool)}. Change the kubelet's registerWithTaints in whatever does.`,
    ),
};

/** A pool holds neither a cordon nor the node controller's taints. */
export function isPoolChange(change: Change): boolean {
  if (change.type === 'add') return !isControllerTaint(change.taint);
  return (
    change.type === 'remove' && !isControllerTaint({ key: change.key, effect: change.effect ?? 'NoSchedule' })
  );
}

export interface OwnerChange {
  readonly generated: Generated;
  /** The same change on every node of the pool. Absent when it has none. */
  readonly preview: Edit | undefined;
}

/** The change for the pool's owner, which the user runs: taintmap itself writes only to Nodes. */
export function ownerChange(request: OwnerRequest): OwnerChange {
  const { pool } = request;
  const changes = request.changes.filter(isPoolChange);
  const nodes = pool.nodes.map(({ name, uid }) => ({ name, uid }));
  if (changes.length === 0) {
    return {
      generated: unavailable('A cordon or a condition belongs to one node, never to its pool.'),
      preview: undefined,
    };
  }
  const fixed = pool.taints.find(
    (taint) =>
      isAddedByPlatform(taint) &&
      changes.some((change) => change.type === 'remove' && removes(change, taint)),
  );
  return {
    generated: fixed
      ? unavailable(`The platform sets ${formatTaint(fixed)} by itself. Tolerate it, or use another pool.`)
      : GENERATORS[pool.type]({ ...request, changes }),
    preview: nodes.length > 0 ? { nodes, chosenBy: `pool ${pool.name}`, changes } : undefined,
  };
}
