import { sameValue } from '../../../base/same-value.ts';
import type { PodSpecFields } from '../../../model/records.ts';
import type { Requirement } from '../../../model/selector.ts';
import { formatRequirement } from '../../../model/selectors/label-selector.ts';
import type { Step } from '../../../wording/json-patch.ts';
import { droppedCost, intendedLabel, mayBeDropped } from './label-slips.ts';
import { RANK, type Obstacle, type Remedy } from './remedy.ts';

const REQUIRED = ['affinity', 'nodeAffinity', 'requiredDuringSchedulingIgnoredDuringExecution'];

function corrected({ view }: Obstacle, requirement: Requirement): Requirement | undefined {
  const { key, operator, values = [] } = requirement;
  if (operator !== 'In') return undefined;
  for (const [index, value] of values.entries()) {
    const intended = intendedLabel(view.nodes, { key, value });
    if (intended) return { key: intended.key, operator, values: values.with(index, intended.value) };
  }
  return undefined;
}

function rewrite(
  fields: PodSpecFields,
  term: number,
  old: Requirement,
  next: Requirement | undefined,
): Step[] | undefined {
  const terms =
    fields.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms;
  const { matchExpressions = [], matchFields } = terms?.[term] ?? {};
  const index = matchExpressions.findIndex((each) => sameValue(each, old));
  if (index < 0) return undefined;
  const path = [...REQUIRED, 'nodeSelectorTerms', term, 'matchExpressions', index];
  const test: Step = { op: 'test', path: [...path, 'key'], value: old.key };
  if (next) return [test, { op: 'replace', path, value: next }];
  // An empty term would match no node. With nothing left to ask, the whole rule goes.
  return [test, { op: 'remove', path: matchExpressions.length === 1 && !matchFields ? REQUIRED : path }];
}

/** Corrects a slip in one requirement of a node affinity term, or else drops the requirement. */
export function correctAffinity(
  obstacle: Obstacle,
  term: number,
  requirement: Requirement,
): Remedy | undefined {
  const next = corrected(obstacle, requirement);
  const text = formatRequirement(requirement);
  const terms = obstacle.pod.spec.nodeTerms ?? [];
  // Dropping one term's last requirement would drop the other terms with it.
  const isDroppable = terms
    .flatMap(({ matchExpressions = [] }) => matchExpressions)
    .every(({ key }) => mayBeDropped(key));
  const isLast = terms[term]?.matchExpressions?.length === 1;
  if (!next && (!mayBeDropped(requirement.key) || (isLast && !isDroppable))) return undefined;
  return {
    summary: next
      ? `correct the node affinity from ${text} to ${formatRequirement(next)}`
      : `remove ${text} from the node affinity`,
    rank: next ? RANK.correction : RANK.dropSelector,
    costs: next ? [] : [droppedCost(text)],
    edit: (fields) => rewrite(fields, term, requirement, next),
  };
}
