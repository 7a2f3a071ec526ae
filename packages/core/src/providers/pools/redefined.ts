import type { View } from '../../cluster/view.ts';
import type { Taint } from '../../model/taint.ts';
import type { Pool } from './pool.ts';

const redefined = new WeakMap<View, string>();

/** A view for previewing an owner's change: the pool has these taints, and undoes no change to its nodes. */
export function withPoolRedefined(view: View, pool: Pool, taints: readonly Taint[]): View {
  const object = pool.type === 'karpenter' ? view.get('NodePool', pool.name) : undefined;
  const template = { ...object?.spec?.template, spec: { ...object?.spec?.template?.spec, taints } };
  const changed = view.with(object ? { objects: [{ ...object, spec: { ...object.spec, template } }] } : {});
  redefined.set(changed, pool.id);
  return changed;
}

export function isRedefined(view: View, pool: Pool): boolean {
  return redefined.get(view) === pool.id;
}
