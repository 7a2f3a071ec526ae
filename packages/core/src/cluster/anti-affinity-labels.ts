import { memoize } from '../base/memoize.ts';
import type { PodAffinityTerm, PodSpec } from '../model/records.ts';
import type { Labels, LabelSelector } from '../model/selector.ts';
import { requirementsOf } from '../model/selectors/label-selector.ts';

const ANY_LABEL = '';

/** Controllers give each replica its own value for these. */
export const REPLICA_LABELS: readonly string[] = [
  'statefulset.kubernetes.io/pod-name',
  'apps.kubernetes.io/pod-index',
  'batch.kubernetes.io/job-completion-index',
];

/** No pod holds this label. A term that reads one of `REPLICA_LABELS` is also indexed under it. */
export const READS_REPLICA_LABEL = '=';

export function readsReplicaLabel(selector: LabelSelector = {}): boolean {
  return requirementsOf(selector).some(({ key }) => REPLICA_LABELS.includes(key));
}

function indexLabels(term: PodAffinityTerm): readonly string[] {
  return [...neededLabels(term), ...(readsReplicaLabel(term.labelSelector) ? [READS_REPLICA_LABEL] : [])];
}

function neededLabels({ labelSelector }: PodAffinityTerm): readonly string[] {
  const [pair] = Object.entries(labelSelector?.matchLabels ?? {}).slice(-1);
  if (pair) return [pair.join('=')];
  const oneOf = labelSelector?.matchExpressions?.find(({ operator }) => operator === 'In');
  return oneOf?.values?.map((value) => `${oneOf.key}=${value}`) ?? [ANY_LABEL];
}

/** A pod that this spec's anti-affinity matches has one of these among its `heldLabels`. */
export const antiAffinityLabels = memoize(({ antiAffinity }: PodSpec): readonly string[] => [
  ...new Set(antiAffinity.flatMap(indexLabels)),
]);

/** The same for the terms that move another pod's score: the preferred ones, and required affinity. */
export const preferenceLabels = memoize(({ affinity, preferences }: PodSpec): readonly string[] => [
  ...new Set([...affinity, ...preferences.map(({ term }) => term)].flatMap(indexLabels)),
]);

export const heldLabels = memoize((labels: Labels): readonly string[] => [
  ANY_LABEL,
  ...Object.entries(labels).map((pair) => pair.join('=')),
]);
