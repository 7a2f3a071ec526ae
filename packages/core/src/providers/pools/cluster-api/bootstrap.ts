import { groupsOf } from '../../../base/grouping.ts';
import type { View } from '../../../cluster/view.ts';
import { valueAt } from '../../../model/field-path.ts';
import { taintId } from '../../../model/taints/identity.ts';
import { linkTo, type OwnerLink } from '../owner-link.ts';
import { kubeadmTaintsPath } from '../taint-places.ts';
import { taintsFlagOf } from './kubelet-flag.ts';

const CONTROL_PLANE = { key: 'node-role.kubernetes.io/control-plane', effect: 'NoSchedule' };

/** The name of the KubeadmConfigTemplate that this object, or its entry for the pool, points at. */
function templateNameOf({ object, path = [] }: OwnerLink): unknown {
  const holder = valueAt(object, path.slice(0, -1));
  const reference = [
    ['bootstrap', 'configRef'],
    ['bootstrap', 'templateRef'],
    ['template', 'bootstrap', 'ref'],
  ]
    .map((steps) => valueAt(holder, steps))
    .find(Boolean);
  return valueAt(reference, ['kind']) === 'KubeadmConfigTemplate' ? valueAt(reference, ['name']) : undefined;
}

/** The kubeadm configuration that a pool's nodes join with, where it lists taints. The nearest one counts. */
export function bootstrapLink(view: View, chain: readonly OwnerLink[]): OwnerLink | undefined {
  for (const link of chain) {
    const name = templateNameOf(link);
    const object =
      typeof name === 'string' ? view.get('KubeadmConfigTemplate', name, link.namespace) : link.object;
    const path = object && kubeadmTaintsPath(object.kind, 'joinConfiguration');
    if (!path) continue;
    const found = linkTo(object, object, path);
    const flag = taintsFlagOf(object, path);
    if (!flag) return found.taints && found;
    if (!flag.taints) return undefined;
    // A worker gets kubeadm's list through the same flag, so the flag replaces it. A control plane gets both.
    if (object.kind === 'KubeadmConfigTemplate') return { ...found, path: flag.path, taints: flag.taints };
    const all = [...(found.taints ?? [CONTROL_PLANE]), ...flag.taints];
    return { ...found, path: path.slice(0, -1), taints: groupsOf(all, taintId).map(([first]) => first) };
  }
  return undefined;
}
