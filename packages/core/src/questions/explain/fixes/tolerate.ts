import { sameValue } from '../../../base/same-value.ts';
import { formatSeconds } from '../../../base/text/phrases.ts';
import type { PodSpecFields } from '../../../model/records.ts';
import type { Taint, Toleration } from '../../../model/taint.ts';
import { formatTaint, formatToleration } from '../../../model/taints/identity.ts';
import { matchingToleration } from '../../../model/taints/matching.ts';
import { narrowestToleration } from '../../../model/taints/near-miss.ts';
import { categoryOf, describeTaint, isTransient } from '../../../providers/catalogue/index.ts';
import { sentence } from '../../../wording/names.ts';
import { isInUse, isRename, nearMissFor, nearMissClause } from '../../../placement/near-misses.ts';
import type { Step } from '../../../wording/json-patch.ts';
import { RANK, type Obstacle, type Remedy } from './remedy.ts';

function append({ tolerations }: PodSpecFields, toleration: Toleration): Step[] {
  return tolerations
    ? [{ op: 'add', path: ['tolerations', '-'], value: toleration }]
    : [{ op: 'add', path: ['tolerations'], value: [toleration] }];
}

function replace(fields: PodSpecFields, old: Toleration, toleration: Toleration): Step[] {
  const index = fields.tolerations?.findIndex((each) => sameValue(each, old)) ?? -1;
  // Admission may have added it, or it was just corrected for another taint.
  if (index < 0) return append(fields, toleration);
  return [
    { op: 'test', path: ['tolerations', index, 'key'], value: old.key },
    { op: 'replace', path: ['tolerations', index], value: toleration },
  ];
}

function entryCost({ view, node }: Obstacle, taint: Taint): string {
  if (categoryOf(view, taint, node) === 'control-plane')
    return 'The pod may then run on the control plane, beside etcd and the API server.';
  const meaning = describeTaint(view, taint, node)?.meaning;
  return `The pod enters a pool that is reserved by ${formatTaint(taint)}.${meaning ? ` ${meaning}` : ''}`;
}

function evictionCost({ tolerationSeconds: seconds }: Toleration): string[] {
  return seconds === undefined
    ? []
    : [`The toleration keeps its limit, so the pod is evicted after ${formatSeconds(seconds)}.`];
}

function remedyFor(obstacle: Obstacle, taint: Taint): Remedy | undefined {
  const { view, pod, node, isLivePod } = obstacle;
  if (isTransient(view, taint, node)) return undefined;
  const miss = nearMissFor(view, pod.spec.tolerations, taint);
  const costs = [entryCost(obstacle, taint)];
  if (!miss) {
    const summary = `tolerate ${formatTaint(taint)}`;
    return {
      summary,
      rank: RANK.tolerate,
      costs,
      inPlace: true,
      edit: (fields) => append(fields, narrowestToleration(taint)),
    };
  }
  const { operator } = miss.corrected;
  const corrected = operator === 'Gt' || operator === 'Lt' ? narrowestToleration(taint) : miss.corrected;
  const remedy = { rank: RANK.correction, costs: [...costs, ...evictionCost(corrected)] };
  const why = nearMissClause(miss);
  // An existing pod's tolerations can be added to, but not changed.
  if (isLivePod || isRename(miss)) {
    const keep = isInUse(view, miss.toleration)
      ? [sentence(`keep ${miss.toleration.key} while any node has it`)]
      : [];
    return {
      ...remedy,
      summary: `add the toleration ${formatToleration(corrected)} (${why})`,
      costs: [...remedy.costs, ...keep],
      inPlace: true,
      edit: (fields) => append(fields, corrected),
    };
  }
  return {
    ...remedy,
    summary: `correct the toleration to ${formatToleration(corrected)} (${why})`,
    edit: (fields) => replace(fields, miss.toleration, corrected),
  };
}

/** The narrowest toleration, or the correction of one that nearly matches. Fields that have one need no step. */
export function tolerate(obstacle: Obstacle, taint: Taint): Remedy | undefined {
  const remedy = remedyFor(obstacle, taint);
  const edit: Remedy['edit'] = (fields) =>
    matchingToleration(fields.tolerations ?? [], taint) ? [] : remedy?.edit?.(fields);
  return remedy && { ...remedy, edit };
}
