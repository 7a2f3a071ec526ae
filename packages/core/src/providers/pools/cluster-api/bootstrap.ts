import type { View } from '../../../cluster/view.ts';
import { valueAt } from '../../../model/field-path.ts';
import { linkTo, type OwnerLink } from '../owner-link.ts';
import { kubeadmTaintsPath } from '../taint-places.ts';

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
    return found.taints && found;
  }
  return undefined;
}
