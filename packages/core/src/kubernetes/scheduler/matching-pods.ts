import type { View } from '../../cluster/view.ts';
import type { Pod, PodAffinityTerm } from '../../model/records.ts';
import type { LabelSelector } from '../../model/selector.ts';
import { matchesSelector, requirementsOf } from '../../model/selectors/label-selector.ts';
import { dictionary } from '../../model/shapes/shape.ts';

const NAME_LABEL = 'kubernetes.io/metadata.name';

/** The bound pods of one namespace that a selector matches, in groups with equal labels. */
export function boundPodsMatching(
  view: View,
  namespace: string,
  selector: LabelSelector | undefined,
): (readonly Pod[])[] {
  const groups: (readonly Pod[])[] = [];
  for (const [labels, pods] of view.podIndexes.byLabels.get(namespace)?.entries() ?? []) {
    if (matchesSelector(selector, labels)) groups.push(pods);
  }
  return groups;
}

/** Whether a term of a pod in the namespace `own` covers `namespace`. Undefined when its labels are not known. */
export function coversNamespace(
  view: View,
  term: PodAffinityTerm,
  own: string,
  namespace: string,
): boolean | undefined {
  const { namespaces, namespaceSelector } = term;
  if (!namespaceSelector) return namespaces ? namespaces.includes(namespace) : namespace === own;
  if (namespaces?.includes(namespace)) return true;
  const labels = view.get('Namespace', namespace)?.labels;
  if (!labels && requirementsOf(namespaceSelector).some(({ key }) => key !== NAME_LABEL)) return undefined;
  // The API server gives every namespace this label, which a manifest may lack.
  return matchesSelector(
    namespaceSelector,
    labels?.[NAME_LABEL] ? labels : dictionary(labels, { [NAME_LABEL]: namespace }),
  );
}
