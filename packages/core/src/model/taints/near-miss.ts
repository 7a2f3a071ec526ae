import type { Taint, Toleration } from '../taint.ts';
import { tolerates, toleratesValue } from './matching.ts';

export interface Difference {
  readonly field: 'key' | 'operator' | 'value' | 'effect';
  readonly how: 'different' | 'letter-case' | 'typo' | 'renamed';
}

/** A toleration that seems meant for a taint, and does not match it. */
export interface NearMiss {
  /** Its place in the pod's list. */
  readonly index: number;
  readonly toleration: Toleration;
  readonly differences: readonly Difference[];
  /** The same toleration with those fields put right. */
  readonly corrected: Toleration;
}

const ROLE = 'node-role.kubernetes.io/';

const RENAMED_KEYS: readonly (readonly string[])[] = [
  [`${ROLE}master`, `${ROLE}control-plane`, `${ROLE}controlplane`],
  ['node.alpha.kubernetes.io/notReady', 'node.kubernetes.io/not-ready'],
  ['node.alpha.kubernetes.io/unreachable', 'node.kubernetes.io/unreachable'],
  ['karpenter.sh/disruption', 'karpenter.sh/disrupted'],
];

/** One letter added, dropped, changed or swapped with its neighbour. */
function isOneSlipApart(a: string, b: string): boolean {
  let start = 0;
  while (start < a.length && a[start] === b[start]) start++;
  const [x, y] = [a.slice(start), b.slice(start)];
  const isSwap = x[0] === y[1] && x[1] === y[0] && x.slice(2) === y.slice(2);
  return isSwap || x.slice(1) === y || x === y.slice(1) || x.slice(1) === y.slice(1);
}

function withoutSeparators(text: string): string {
  return text.replaceAll(/[-_.]/g, '');
}

export function compareSpelling(written: string, real: string): Difference['how'] {
  if (written.toLowerCase() === real.toLowerCase()) return 'letter-case';
  if (RENAMED_KEYS.some((keys) => keys.includes(written) && keys.includes(real))) return 'renamed';
  if (withoutSeparators(written) === withoutSeparators(real)) return 'typo';
  // `pool-1` and `pool-2`, or `team-a` and `team-b`, are two names and not a slip.
  const stem = (name: string): string => name.replace(/[-_.][a-z]$/, '').replaceAll(/\d+/g, '');
  const isLong = Math.min(written.length, real.length) >= 4;
  return isLong && isOneSlipApart(written, real) && stem(written) !== stem(real) ? 'typo' : 'different';
}

function compare(toleration: Toleration, taint: Taint, index: number): NearMiss | undefined {
  if (!toleration.key) return undefined;
  const differences: Difference[] = [];
  let corrected = toleration;
  if (toleration.key !== taint.key) {
    const how = compareSpelling(toleration.key, taint.key);
    if (how === 'different') return undefined;
    differences.push({ field: 'key', how });
    corrected = { ...corrected, key: taint.key };
  }
  if (!toleratesValue(toleration, taint.value)) {
    const { operator = 'Equal', value = '' } = toleration;
    if (operator === 'Equal')
      differences.push({ field: 'value', how: compareSpelling(value, taint.value ?? '') });
    else
      differences.push({
        field: 'operator',
        how: /^(equal|exists)$/i.test(operator) ? 'letter-case' : 'different',
      });
    const { value: _, ...rest } = corrected;
    corrected = taint.value
      ? { ...rest, operator: 'Equal', value: taint.value }
      : { ...rest, operator: 'Exists' };
  }
  if (toleration.effect && toleration.effect !== taint.effect) {
    const isSpelling = withoutSeparators(toleration.effect).toLowerCase() === taint.effect.toLowerCase();
    differences.push({ field: 'effect', how: isSpelling ? 'letter-case' : 'different' });
    const { tolerationSeconds: _, ...untimed } = corrected;
    corrected = { ...(taint.effect === 'NoExecute' ? corrected : untimed), effect: taint.effect };
  }
  return { index, toleration, differences, corrected };
}

/** The toleration that differs least from one that would match. Undefined if one matches, or none comes near. */
export function nearestMiss(tolerations: readonly Toleration[], taint: Taint): NearMiss | undefined {
  if (tolerations.some((toleration) => tolerates(toleration, taint))) return undefined;
  const distance = ({ differences }: NearMiss): number =>
    differences.reduce((sum, { how }) => sum + (how === 'different' ? 3 : 2), 0);
  return tolerations
    .flatMap((toleration, index) => compare(toleration, taint, index) ?? [])
    .toSorted((a, b) => distance(a) - distance(b))[0];
}

/** The toleration that matches this taint and as little else as can be. */
export function narrowestToleration({ key, value, effect }: Taint): Toleration {
  return value ? { key, operator: 'Equal', value, effect } : { key, operator: 'Exists', effect };
}
