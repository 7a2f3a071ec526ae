import { memoize } from '../base/memoize.ts';
import type { PodAffinityTerm, PodSpec } from '../model/records.ts';
import type { Labels } from '../model/selector.ts';

const ANY_LABEL = '';

function neededLabels({ labelSelector }: PodAffinityTerm): readonly string[] {
  const [pair] = Object.entries(labelSelector?.matchLabels ?? {}).slice(-1);
  if (pair) return [pair.join('=')];
  const oneOf = labelSelector?.matchExpressions?.find(({ operator }) => operator === 'In');
  return oneOf?.values?.map((value) => `${oneOf.key}=${value}`) ?? [ANY_LABEL];
}

/** A pod that this spec's anti-affinity matches has one of these among its `heldLabels`. */
export const antiAffinityLabels = memoize(({ antiAffinity }: PodSpec): readonly string[] => [
  ...new Set(antiAffinity.flatMap(neededLabels)),
]);

/** The same for the terms that move another pod's score: the preferred ones, and required affinity. */
export const preferenceLabels = memoize(({ affinity, preferences }: PodSpec): readonly string[] => [
  ...new Set([...affinity, ...preferences.map(({ term }) => term)].flatMap(neededLabels)),
]);

export const heldLabels = memoize((labels: Labels): readonly string[] => [
  ANY_LABEL,
  ...Object.entries(labels).map((pair) => pair.join('=')),
]);
