import type { View } from '../../cluster/view.ts';
import type { Node, Plain } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { bareTaint, formatTaint, taintId } from '../../model/taints/identity.ts';
import { taintsFromMachine } from './cluster-api/machines.ts';
import type { Pool, PoolTaint } from './pool.ts';

/** A pool whose owner is given another list of taints. */
export interface Redefinition {
  /** As it is now. */
  readonly pool: Pool;
  readonly taints: readonly PoolTaint[];
  /** `in-place`: what Cluster API does to the nodes of today. `replaced`: the end state, once every node is new. */
  readonly nodes: 'in-place' | 'replaced';
}

function overwritten(held: readonly Taint[], gone: readonly string[], set: readonly Taint[]): Taint[] {
  const [texts, dropped] = [new Set(held.map(formatTaint)), new Set(gone)];
  const added = set.filter((taint) => !texts.has(formatTaint(taint))).map(bareTaint);
  for (const taint of added) dropped.add(taintId(taint));
  return [...held.filter((taint) => !dropped.has(taintId(taint))), ...added];
}

/** The taints that a node of the pool comes to have. Those that the pool has no say in stay. */
export function redefinedTaints(node: Node, { pool, taints, nodes }: Redefinition): readonly Taint[] {
  const listed = new Set(taints.map(taintId));
  const unlisted = (ids: readonly string[]): string[] => ids.filter((id) => !listed.has(id));
  if (nodes === 'in-place') {
    // The annotation names the Always taints, and its presence alone marks the node as initialised.
    const owned = taintsFromMachine(node);
    const always = pool.taints.filter(({ propagation }) => propagation === 'Always').map(taintId);
    const set = taints.filter(
      ({ propagation }) => propagation === 'Always' || (propagation === 'OnInitialization' && !owned),
    );
    return overwritten(node.taints, unlisted(owned ?? always), set);
  }
  const former = new Set(pool.taints.map(formatTaint));
  const set = taints.filter((taint) => !former.has(formatTaint(taint)));
  return overwritten(node.taints, unlisted(pool.taints.map(taintId)), set);
}

/** The NodePool with its new taints, which decide whom it would make a node for. */
export function redefinedObjects(view: View, { pool, taints }: Redefinition): Plain[] {
  const object = pool.type === 'karpenter' ? view.get('NodePool', pool.name) : undefined;
  if (!object) return [];
  const template = { ...object.spec?.template, spec: { ...object.spec?.template?.spec, taints } };
  return [{ ...object, spec: { ...object.spec, template } }];
}
