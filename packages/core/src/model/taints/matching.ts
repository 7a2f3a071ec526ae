import type { Taint, Toleration } from '../taint.ts';

/** A canonical decimal that fits in an int64: not `007`, `+5` or `-0`. */
export function parseCanonicalInteger(text: string): bigint | undefined {
  if (!/^(0|-?[1-9]\d{0,18})$/.test(text)) return undefined;
  const value = BigInt(text);
  return BigInt.asIntN(64, value) === value ? value : undefined;
}

export function toleratesValue({ operator = 'Equal', value = '' }: Toleration, taintValue = ''): boolean {
  if (operator === 'Exists') return true;
  if (operator === 'Equal' || operator === '') return value === taintValue;
  if (operator !== 'Gt' && operator !== 'Lt') return false;
  const [actual, bound] = [parseCanonicalInteger(taintValue), parseCanonicalInteger(value)];
  if (actual === undefined || bound === undefined) return false;
  return operator === 'Gt' ? actual > bound : actual < bound;
}

export function tolerates(toleration: Toleration, taint: Taint): boolean {
  if (toleration.effect && toleration.effect !== taint.effect) return false;
  if (toleration.key && toleration.key !== taint.key) return false;
  return toleratesValue(toleration, taint.value);
}

/** The first match is the one whose `tolerationSeconds` counts. */
export function matchingToleration(tolerations: readonly Toleration[], taint: Taint): Toleration | undefined {
  for (const toleration of tolerations) if (tolerates(toleration, taint)) return toleration;
  return undefined;
}

export function blocksScheduling(taint: Taint): boolean {
  return taint.effect === 'NoSchedule' || taint.effect === 'NoExecute';
}

export function isBlocking(tolerations: readonly Toleration[], taint: Taint): boolean {
  return blocksScheduling(taint) && !matchingToleration(tolerations, taint);
}

/** The taints that keep the scheduler from placing a pod, in the node's order. */
export function blockingTaints(tolerations: readonly Toleration[], taints: readonly Taint[]): Taint[] {
  return taints.filter((taint) => isBlocking(tolerations, taint));
}

/** Whether these tolerations let the scheduler past a node's taints. */
export function passesTaints(tolerations: readonly Toleration[], taints: readonly Taint[]): boolean {
  for (const taint of taints) if (isBlocking(tolerations, taint)) return false;
  return true;
}
