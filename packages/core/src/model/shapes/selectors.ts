import type { LabelSelector, NodeSelectorTerm, Requirement } from '../selector.ts';
import { labels } from './metadata.ts';
import { list, message, refine, text, textOrEmpty, type Shape } from './shape.ts';

export const requirement: Shape<Requirement> = refine(
  message({ key: [1, text], operator: [2, text], values: [3, list(textOrEmpty)] }),
  (fields) => ({ key: '', operator: '', ...fields }),
);

export const labelSelector: Shape<LabelSelector> = message({
  matchLabels: [1, labels],
  matchExpressions: [2, list(requirement)],
});

export const nodeSelectorTerm: Shape<NodeSelectorTerm> = message({
  matchExpressions: [1, list(requirement)],
  matchFields: [2, list(requirement)],
});

export const nodeSelector = message({ nodeSelectorTerms: [1, list(nodeSelectorTerm)] });
