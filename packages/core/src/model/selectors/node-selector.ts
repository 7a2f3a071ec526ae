import { memoize } from '../../base/memoize.ts';
import type { Node, Pod, PodSpec } from '../records.ts';
import type { NodeSelectorTerm, Requirement } from '../selector.ts';
import { isParsable, satisfies } from './label-selector.ts';

type Labelled = Pick<Node, 'name' | 'labels'>;

/** An empty or unparsable term matches no node. */
export const isUsableTerm = memoize(
  ({ matchExpressions = [], matchFields = [] }: NodeSelectorTerm): boolean => {
    const isFieldTest = ({ operator, values }: Requirement): boolean =>
      (operator === 'In' || operator === 'NotIn') && values?.length === 1;
    return (
      matchExpressions.length + matchFields.length > 0 &&
      matchExpressions.every(isParsable) &&
      matchFields.every(isFieldTest)
    );
  },
);

export function satisfiesField(requirement: Requirement, node: Labelled): boolean {
  return satisfies(requirement, requirement.key === 'metadata.name' ? node.name : '');
}

export function matchesTerm(term: NodeSelectorTerm, node: Labelled): boolean {
  return (
    (term.matchExpressions?.every((requirement) => satisfies(requirement, node.labels[requirement.key])) ??
      true) &&
    (term.matchFields?.every((requirement) => satisfiesField(requirement, node)) ?? true) &&
    isUsableTerm(term)
  );
}

/** Equal for specs that choose their nodes alike. */
export const selectionId = memoize(({ fields, nodeTerms }: PodSpec): string =>
  JSON.stringify([fields.nodeSelector, nodeTerms]),
);

/** Whether the pod's node selector and required node affinity both allow the node. */
export function selectsNode({ spec, pinnedTo }: Pick<Pod, 'spec' | 'pinnedTo'>, node: Labelled): boolean {
  if (pinnedTo !== undefined && pinnedTo !== node.name) return false;
  const { nodeSelector } = spec.fields;
  for (const key in nodeSelector) if (node.labels[key] !== nodeSelector[key]) return false;
  return spec.nodeTerms?.some((term) => matchesTerm(term, node)) ?? true;
}
