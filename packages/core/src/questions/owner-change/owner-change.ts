import { formatTaint } from '../../model/taints/identity.ts';
import { isControllerTaint } from '../../providers/catalogue/index.ts';
import { isAddedByPlatform } from '../../providers/pools/drift.ts';
import { poolTitle, type Pool, type PoolType } from '../../providers/pools/pool.ts';
import type { Redefinition } from '../../providers/pools/redefined.ts';
import { removes } from '../../simulation/plan/apply-changes.ts';
import type { Change } from '../../simulation/plan/plan.ts';
import { changedList } from './changed-list.ts';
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
function isPoolChange(change: Change): boolean {
  if (change.type === 'add') return !isControllerTaint(change.taint);
  return (
    change.type === 'remove' && !isControllerTaint({ key: change.key, effect: change.effect ?? 'NoSchedule' })
  );
}

const EVICTS =
  "A NoExecute taint reaches all the pool's nodes together, and deletes their pods whatever a disruption budget says. Preview it first.";

/** Karpenter and OnInitialization leave the nodes of today as they are. */
function evictsAtOnce({ pool, propagation }: OwnerRequest, changes: readonly Change[]): boolean {
  const isGradual = pool.type === 'karpenter' || (pool.type === 'cluster-api' && propagation !== 'Always');
  return (
    !isGradual &&
    pool.nodes.length > 0 &&
    changes.some((change) => change.type === 'add' && change.taint.effect === 'NoExecute')
  );
}

/** The change for the pool's owner, which the user runs: taintmap itself writes only to Nodes. */
export function ownerChange(request: OwnerRequest): Generated {
  const { pool } = request;
  const changes = request.changes.filter(isPoolChange);
  if (changes.length === 0)
    return unavailable('A cordon or a condition belongs to one node, never to its pool.');
  const fixed = pool.taints.find(
    (taint) =>
      isAddedByPlatform(taint, pool) &&
      changes.some((change) => change.type === 'remove' && removes(change, taint)),
  );
  if (fixed)
    return unavailable(
      `The platform sets ${formatTaint(fixed)} by itself. Tolerate it, or use another pool.`,
    );
  const generated = GENERATORS[pool.type]({ ...request, changes });
  if (generated.type !== 'command' || !evictsAtOnce(request, changes)) return generated;
  return { ...generated, warnings: [EVICTS, ...generated.warnings] };
}

/** What an owner's change comes to once it has reached every node. */
export function redefinitionOf(pool: Pool, changes: readonly Change[]): Redefinition {
  return { pool, taints: changedList(pool.taints, changes.filter(isPoolChange)), nodes: 'replaced' };
}
