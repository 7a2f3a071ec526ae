import { memoize } from '../../base/memoize.ts';
import type { Facet } from '../../cluster/facets.ts';
import type { Groups } from '../../cluster/group-index.ts';
import type { View } from '../../cluster/view.ts';
import type { Pod, PodAffinityTerm } from '../../model/records.ts';
import type { Labels, LabelSelector } from '../../model/selector.ts';
import { matchesSelector, requirementsOf } from '../../model/selectors/label-selector.ts';
import { dictionary } from '../../model/shapes/shape.ts';

const NAME_LABEL = 'kubernetes.io/metadata.name';

const neededLabels = memoize((selector: LabelSelector) =>
  requirementsOf(selector).flatMap(({ key, operator, values: [value, ...more] = [] }) => {
    const facet: Facet<Labels> = { name: key, of: (labels) => labels[key] };
    return operator === 'In' && value !== undefined && more.length === 0 ? [{ facet, value }] : [];
  }),
);

/** The label sets that have the rarest of the labels which the selector asks for, if it asks for any. */
function narrowedBy(index: Groups<Labels, Pod>, selector: LabelSelector): readonly Labels[] | undefined {
  let fewest: readonly Labels[] | undefined;
  for (const { facet, value } of neededLabels(selector)) {
    const sets = index.keysWith(facet, value);
    if (!fewest || sets.length < fewest.length) fewest = sets;
  }
  return fewest;
}

/** The bound pods of one namespace that a selector matches, in groups with equal labels. */
export function boundPodsMatching(
  view: View,
  namespace: string,
  selector: LabelSelector | undefined,
): (readonly Pod[])[] {
  return groupsMatching(view.podIndexes.byLabels.get(namespace), selector);
}

export function groupsMatching(
  index: Groups<Labels, Pod> | undefined,
  selector: LabelSelector | undefined,
): (readonly Pod[])[] {
  if (!index || !selector) return [];
  const sets = narrowedBy(index, selector) ?? [...index.entries()].map(([labels]) => labels);
  return sets
    .filter((labels) => matchesSelector(selector, labels))
    .map((labels) => index.get(labels))
    .filter((pods) => pods.length > 0);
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
