import type { View } from '../../cluster/view.ts';
import type { Node } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { bareTaint, formatTaint, taintId } from '../../model/taints/identity.ts';
import { isTransient, knownTaint } from '../catalogue/index.ts';
import { isSettled } from './infer-taints.ts';
import type { Pool } from './pool.ts';

/** A taint with another value than the pool's is in both lists. */
export interface Drift {
  readonly node: Node;
  readonly missing: readonly Taint[];
  readonly extra: readonly Taint[];
}

/** How a node's permanent taints differ from its pool's. Nothing for a node that is joining or leaving. */
export function nodeDrift(view: View, pool: Pool, node: Node): Drift | undefined {
  const held = new Set(node.taints.map(formatTaint));
  const heldIds = new Set(node.taints.map(taintId));
  const wanted = new Set(pool.taints.map(formatTaint));
  // An OnInitialization taint is there to be removed, and so is a start-up taint in any list.
  const missing = pool.taints.filter(
    (taint) =>
      !held.has(formatTaint(taint)) &&
      (heldIds.has(taintId(taint)) ||
        (taint.propagation !== 'OnInitialization' && !isTransient(view, taint, node))),
  );
  const extra = node.taints.filter(
    (taint) =>
      !wanted.has(formatTaint(taint)) && !isTransient(view, taint, node) && !isAddedByPlatform(taint, pool),
  );
  if (missing.length + extra.length === 0 || !isSettled(view, node)) return undefined;
  return { node, missing: missing.map(bareTaint), extra: extra.map(bareTaint) };
}

/** GKE's own, on every pool that has such devices. */
const GKE_ACCELERATORS = ['nvidia.com/gpu=present:NoSchedule', 'google.com/tpu=present:NoSchedule'];

/** A cloud puts these on the nodes of its own pools, whatever the pool lists. */
export function isAddedByPlatform(taint: Taint, { type }: Pool): boolean {
  if (type === 'gke' && GKE_ACCELERATORS.includes(formatTaint(taint))) return true;
  const entry = knownTaint(taint);
  return entry?.system === true && entry.owner.toLowerCase() === type;
}

/** The pool's nodes that have drifted from its taints, sorted by name. */
export function driftOf(view: View, pool: Pool): Drift[] {
  return pool.nodes.flatMap((node) => nodeDrift(view, pool, node) ?? []);
}
