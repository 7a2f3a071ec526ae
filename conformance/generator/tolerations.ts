import { EFFECTS, type Taint, type Toleration } from '@taintmap/core';
import type { Random } from './random.ts';

/** Mostly one that matches one of these taints, and often one that just misses. Always valid. */
export function randomToleration(
  random: Random,
  taints: readonly Taint[],
  seconds: readonly number[],
): Toleration {
  const taint = random.pick(taints);
  const effect = random.pick([taint.effect, taint.effect, taint.effect, undefined, random.pick(EFFECTS)]);
  const tolerationSeconds =
    effect === 'NoExecute' ? random.maybe(0.6, () => random.pick(seconds)) : undefined;
  const key = random.chance(0.05) ? `${taint.key}s` : taint.key;
  if (random.chance(0.08)) return { operator: 'Exists', effect, tolerationSeconds };
  if (random.chance(0.45)) return { key, operator: 'Exists', effect, tolerationSeconds };
  const value = random.chance(0.8)
    ? taint.value
    : random.pick([undefined, 'other', taint.value?.toUpperCase()]);
  return { key, operator: random.pick(['Equal', undefined]), value, effect, tolerationSeconds };
}
