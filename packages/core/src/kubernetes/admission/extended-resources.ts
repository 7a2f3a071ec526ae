import type { View } from '../../cluster/view.ts';
import { isExtendedResource } from '../../model/quantity.ts';
import type { PodSpecFields } from '../../model/records.ts';
import type { Toleration } from '../../model/taint.ts';

/** What the ExtendedResourceToleration plugin would add, where it is on. */
export function extendedResourceTolerations(fields: PodSpecFields): Toleration[] {
  const containers = [...(fields.containers ?? []), ...(fields.initContainers ?? [])];
  const names = containers
    .flatMap(({ resources }) => Object.keys(resources?.requests ?? {}))
    .filter(isExtendedResource);
  return [...new Set(names)].toSorted().map((key) => ({ key, operator: 'Exists', effect: 'NoSchedule' }));
}

function holds(tolerations: readonly Toleration[] = [], wanted: Toleration): boolean {
  return tolerations.some(
    ({ key, operator, effect }) => key === wanted.key && operator === 'Exists' && effect === 'NoSchedule',
  );
}

/**
 * Whether the cluster adds tolerations for extended resources. The API does not say, so it is inferred: some
 * pod has one that its template lacks, and no pod that should have one lacks it.
 */
export function addsExtendedResourceTolerations(view: View): boolean {
  let isShown = false;
  for (const [owner, [pod]] of view.podIndexes.byOwner.entries()) {
    if (!pod?.uid || !Object.keys(pod.spec.requests).some(isExtendedResource)) continue;
    const template = view.controllers.get(owner)?.template.spec;
    for (const wanted of extendedResourceTolerations(pod.spec.fields)) {
      if (!holds(pod.spec.tolerations, wanted)) return false;
      if (template && !holds(template.tolerations, wanted)) isShown = true;
    }
  }
  return isShown;
}
