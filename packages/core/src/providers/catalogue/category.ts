import { memoize } from '../../base/memoize.ts';
import type { View } from '../../cluster/view.ts';
import type { Node, Plain } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { taintId } from '../../model/taints/identity.ts';
import { blocksScheduling } from '../../model/taints/matching.ts';
import { isOpenShift, OPENSHIFT_MASTER } from '../platforms/openshift.ts';
import type { KnownTaint, TaintCategory } from './known-taint.ts';
import { knownTaint } from './lookup.ts';

export const NODE_POOL_LABEL = 'karpenter.sh/nodepool';

/** The names of the NodePools that list each start-up taint, by `taintId`. */
const startupPools = memoize(
  (pools: ReadonlyMap<string, Plain<'NodePool'>>): ReadonlyMap<string, string[]> => {
    const names = new Map<string, string[]>();
    for (const pool of pools.values()) {
      for (const id of pool.spec?.template?.spec?.startupTaints?.map(taintId) ?? []) {
        names.set(id, [...(names.get(id) ?? []), pool.name]);
      }
    }
    return names;
  },
);

function isPoolStartupTaint(view: View, taint: Taint, node: Node | undefined): boolean {
  const pools = startupPools(view.all('NodePool'));
  const names = pools.size > 0 ? pools.get(taintId(taint)) : undefined;
  return names !== undefined && (!node || names.includes(node.labels[NODE_POOL_LABEL] ?? ''));
}

function poolStartupEntry({ key }: Taint): KnownTaint {
  return {
    key,
    effects: [],
    category: 'start-up',
    meaning: 'A start-up taint of a Karpenter NodePool. Some other component has to clear it.',
    owner: "the NodePool's startupTaints",
    reverted: 'no',
    onRemoval: "Karpenter does not put it back, but the pool's next node starts with it.",
    remedy: 'Repair the component that should clear it, usually a DaemonSet.',
  };
}

/** The catalogue's entry, or one for a start-up taint of the node's Karpenter pool (of any pool, with no node). */
export function describeTaint(view: View, taint: Taint, node?: Node): KnownTaint | undefined {
  if (taint.key === OPENSHIFT_MASTER.key && isOpenShift(view)) return OPENSHIFT_MASTER;
  const known = knownTaint(taint);
  if (known && known.category !== 'reserved') return known;
  if (isPoolStartupTaint(view, taint, node)) return poolStartupEntry(taint);
  // On Karpenter's nodes a taint such as kubernetes.io/arch is the pool's own, whatever GKE does with it.
  return known?.owner === 'GKE' && node?.labels[NODE_POOL_LABEL] ? undefined : known;
}

export function categoryOf(view: View, taint: Taint, node?: Node): TaintCategory {
  return describeTaint(view, taint, node)?.category ?? 'custom';
}

const GUARDS: ReadonlySet<TaintCategory> = new Set(['condition', 'fault', 'start-up', 'termination']);

/** A fault, start-up or termination taint: repaired or waited out, never tolerated or removed. */
export function isGuard(view: View, taint: Taint, node?: Node): boolean {
  return GUARDS.has(categoryOf(view, taint, node));
}

/** Tells of the node's state, not of its purpose: a guard, a cordon or an autoscaler's note. */
export function isTransient(view: View, taint: Taint, node?: Node): boolean {
  const category = categoryOf(view, taint, node);
  return GUARDS.has(category) || category === 'cordon' || category === 'autoscaler';
}

/** A permanent taint that keeps other pods out. The control plane's taints are not counted. */
export function reservesPool(view: View, taint: Taint, node?: Node): boolean {
  const category = categoryOf(view, taint, node);
  return blocksScheduling(taint) && (category === 'reserved' || category === 'custom');
}

/** The platform depends on it, so its removal is never advised. */
export function isSystemTaint(taint: Taint): boolean {
  return knownTaint(taint)?.system === true;
}

const categoriesOf = memoize(
  (taints: readonly Taint[]): ReadonlySet<TaintCategory | undefined> =>
    new Set(taints.map((taint) => knownTaint(taint)?.category)),
);

/** Such a node is not room. */
export function isBeingDeleted(node: Node): boolean {
  return node.deleting !== undefined || categoriesOf(node.taints).has('termination');
}

const CONTROL_PLANE_LABELS = ['control-plane', 'master', 'controlplane', 'etcd'].map(
  (role) => `node-role.kubernetes.io/${role}`,
);

export function isControlPlaneNode(node: Node): boolean {
  return (
    CONTROL_PLANE_LABELS.some((label) => label in node.labels) ||
    categoriesOf(node.taints).has('control-plane')
  );
}
