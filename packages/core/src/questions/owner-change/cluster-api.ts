import { nameKey } from '../../model/object.ts';
import { formatTaint, taintId } from '../../model/taints/identity.ts';
import { decidingLink, isMachinePool, poolLink } from '../../providers/pools/cluster-api/chain.ts';
import {
  bootstrapNote,
  FEATURE_GATE_NOTE,
  MACHINE_POOL_NOTE,
  UNREAD_OWNERS_NOTE,
} from '../../providers/pools/cluster-api/notes.ts';
import type { DeclaredTaint, OwnerLink } from '../../providers/pools/owner-link.ts';
import { machineTaintMistakes } from '../../providers/pools/validate-declared.ts';
import { patchCommand } from '../../wording/patch-commands.ts';
import { changedList, isSameList } from './changed-list.ts';
import { listPatch, managerWarnings } from './owner-patch.ts';
import { ALREADY_SO, unavailable, type Generated, type OwnerRequest } from './request.ts';

const BOOTSTRAP =
  "No Cluster API object lists that taint. If new nodes have it, it comes from the pool's bootstrap configuration, such as nodeRegistration.taints in a KubeadmConfigTemplate.";

function title({ kind, namespace, name }: OwnerLink): string {
  return `${kind} ${nameKey(namespace, name)}`;
}

function machineTaints(
  before: readonly DeclaredTaint[],
  { changes, propagation }: OwnerRequest,
): DeclaredTaint[] {
  const added = new Set(changes.flatMap((change) => (change.type === 'add' ? [taintId(change.taint)] : [])));
  return changedList(before, changes).map((taint: DeclaredTaint) => {
    if (!added.has(taintId(taint)) || taint.propagation === propagation) return taint;
    return { key: taint.key, ...(taint.value && { value: taint.value }), effect: taint.effect, propagation };
  });
}

function effectNotes(before: readonly DeclaredTaint[], after: readonly DeclaredTaint[]): string[] {
  const ids = new Set(after.map(taintId));
  const changed = [
    ...after.filter((taint) => !before.includes(taint)),
    ...before.filter((taint) => !ids.has(taintId(taint))),
  ];
  return changed.map((taint) =>
    taint.propagation === 'Always'
      ? `${formatTaint(taint)} is changed in place on the pool's nodes, with no rollout.`
      : `${formatTaint(taint)} is OnInitialization, so only new nodes are changed. The nodes of today stay as they are.`,
  );
}

export function clusterApiChange(request: OwnerRequest): Generated {
  const { destination, managementContext } = request;
  const { chain, bootstrap } = request.pool;
  const removals = request.changes.filter(({ type }) => type === 'remove');
  if (bootstrap?.taints && !isSameList(bootstrap.taints, changedList(bootstrap.taints, removals))) {
    const isManaged = chain.some(({ kind }) => kind === 'Cluster');
    const how = isManaged
      ? "Remove it in the ClusterClass's template or patches, from which that object is made."
      : bootstrap.kind === 'KubeadmConfigTemplate'
        ? 'Copy the template without that taint, and point bootstrap.configRef at the copy, which replaces the nodes.'
        : 'Remove it there, which replaces the nodes.';
    return unavailable(`${bootstrapNote(bootstrap)} ${how}`);
  }
  if (isMachinePool(chain)) {
    return unavailable(
      `${MACHINE_POOL_NOTE} Set them in the pool's bootstrap configuration or on its infrastructure object.`,
    );
  }
  const nearest = chain.find(({ kind }) => kind === 'Cluster') ?? poolLink(chain);
  if (!nearest?.object) return unavailable(UNREAD_OWNERS_NOTE);
  const deciding = decidingLink(chain);
  if (!deciding && chain.some(({ object }) => !object)) return unavailable(UNREAD_OWNERS_NOTE);
  const before = deciding?.taints ?? [];
  const taints = machineTaints(before, request);
  if (isSameList(before, taints)) {
    return request.changes.some(({ type }) => type === 'remove') ? unavailable(BOOTSTRAP) : ALREADY_SO;
  }
  const isWorker = !chain.some(
    ({ kind, object }) =>
      kind.endsWith('ControlPlane') || 'cluster.x-k8s.io/control-plane' in (object?.labels ?? {}),
  );
  const [mistake] = taints.length > 0 ? machineTaintMistakes(taints, isWorker) : [];
  if (mistake) return unavailable(`The change would be refused: ${mistake.message}. ${mistake.fix}`);

  // A list cannot be empty, and a Cluster that has none takes its ClusterClass's. So the last taint goes where it is listed.
  const target = taints.length === 0 ? (deciding ?? nearest) : nearest;
  const fallback = chain.slice(chain.indexOf(target) + 1).find((link) => link.taints);
  if (taints.length === 0 && fallback) {
    return unavailable(
      `A list of taints cannot be empty, and without one ${title(target)} takes those of ${title(fallback)}. Remove them there first.`,
    );
  }
  const { object, path } = target;
  if (!object || !path) return unavailable(UNREAD_OWNERS_NOTE);
  if (target.kind === 'KubeadmControlPlaneTemplate')
    return unavailable(
      `${title(target)} cannot be changed. Point the ClusterClass at a copy without that taint.`,
    );
  const isShared = target !== nearest && chain.indexOf(target) > chain.indexOf(nearest);
  const inherited = deciding && chain.indexOf(deciding) > chain.indexOf(target) ? deciding : undefined;
  return {
    type: 'command',
    target: title(target),
    command: patchCommand(
      managementContext ? { ...destination, context: managementContext } : destination,
      object,
      listPatch(object, path, taints),
    ),
    taints,
    warnings: [
      ...(isShared
        ? [`This changes every pool, in every Cluster, that takes its taints from ${title(target)}.`]
        : []),
      ...managerWarnings(object),
    ],
    notes: [
      ...effectNotes(before, taints),
      ...(inherited
        ? [`A Cluster's list replaces that of ${title(inherited)}, so the patch copies its other taints.`]
        : []),
      FEATURE_GATE_NOTE,
    ],
  };
}
