import type { Taint, Toleration } from '../taint.ts';

/** kubectl's form: `key=value:Effect`. */
export function formatTaint({ key, value, effect }: Taint): string {
  return value ? `${key}=${value}:${effect}` : `${key}:${effect}`;
}

/** A node can hold one taint for each key and effect. */
export function taintId({ key, effect }: Pick<Taint, 'key' | 'effect'>): string {
  return `${key}:${effect}`;
}

/** The contract's form: no `timeAdded`, and no empty value. */
export function bareTaint({ key, value, effect }: Taint): Taint {
  return value ? { key, value, effect } : { key, effect };
}

const TIMESTAMP_TAINTS = new Set(['ToBeDeletedByClusterAutoscaler', 'DeletionCandidateOfClusterAutoscaler']);

/** What makes two taints the same to an operator: the autoscaler's two taints differ only in a timestamp. */
export function classOfTaint(taint: Taint): Taint {
  return TIMESTAMP_TAINTS.has(taint.key) ? { key: taint.key, effect: taint.effect } : bareTaint(taint);
}

/** Like a taint, with `*` for what matches anything: `gpu=*:NoSchedule`, `*:NoExecute for 300s`. */
export function formatToleration({ key, operator, value, effect, tolerationSeconds }: Toleration): string {
  const tests: Readonly<Record<string, string>> = {
    Exists: key ? '=*' : '',
    Gt: `>${value}`,
    Lt: `<${value}`,
  };
  const test = operator && Object.hasOwn(tests, operator) ? tests[operator] : value ? `=${value}` : '';
  const limit = tolerationSeconds === undefined ? '' : ` for ${tolerationSeconds}s`;
  return `${key ?? '*'}${test}:${effect ?? '*'}${limit}`;
}
