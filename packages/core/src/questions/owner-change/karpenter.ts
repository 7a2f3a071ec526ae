import { counted } from '../../base/text/phrases.ts';
import type { Plain } from '../../model/records.ts';
import { taintId } from '../../model/taints/identity.ts';
import { AUTO_MODE, groupOf } from '../../providers/autoscalers/clouds.ts';
import { poolTitle } from '../../providers/pools/pool.ts';
import { NODE_POOL_STARTUP_TAINTS, NODE_POOL_TAINTS } from '../../providers/pools/taint-places.ts';
import type { Change } from '../../simulation/plan/plan.ts';
import { patchCommand } from '../../wording/patch-commands.ts';
import { changedList, isSameList } from './changed-list.ts';
import { listPatch, managerWarnings } from './owner-patch.ts';
import { ALREADY_SO, unavailable, type Generated, type OwnerRequest } from './request.ts';

function isBuiltIn(object: Plain): boolean {
  const isAutoMode =
    object.kind === 'NodePool' && groupOf(object.spec?.template?.spec?.nodeClassRef) === AUTO_MODE;
  return isAutoMode && ['general-purpose', 'system'].includes(object.name);
}

export function karpenterChange({ pool, changes, destination }: OwnerRequest): Generated {
  const object = pool.chain[0]?.object;
  if (!object) return unavailable(`${poolTitle(pool)} was not read, so a patch could lose its other taints.`);
  if (isBuiltIn(object)) {
    return unavailable(
      `${pool.name} is built into EKS Auto Mode, and cannot be edited. Make a NodePool of your own with these taints.`,
    );
  }
  // Key and effect are unique across both lists, so a start-up taint's new value goes to its own list.
  const startupIds = new Set(pool.startupTaints.map(taintId));
  const changesTo = (isStartup: boolean): Change[] =>
    changes.filter((change) => change.type !== 'add' || startupIds.has(taintId(change.taint)) === isStartup);
  const taints = changedList(pool.taints, changesTo(false));
  const startupTaints = changedList(pool.startupTaints, changesTo(true));
  const patch = [
    ...(isSameList(pool.taints, taints) ? [] : listPatch(object, NODE_POOL_TAINTS, taints)),
    ...(isSameList(pool.startupTaints, startupTaints)
      ? []
      : listPatch(object, NODE_POOL_STARTUP_TAINTS, startupTaints)),
  ];
  if (patch.length === 0) return ALREADY_SO;
  const replaced = `Karpenter replaces the pool's nodes: it does not change their taints. It drains ${counted(pool.nodes.length, 'node')}, at the pace of the pool's disruption budgets.`;
  return {
    type: 'command',
    target: poolTitle(pool),
    command: patchCommand(destination, object, patch),
    taints,
    warnings: [...(pool.nodes.length > 0 ? [replaced] : []), ...managerWarnings(object)],
    notes: [],
  };
}
