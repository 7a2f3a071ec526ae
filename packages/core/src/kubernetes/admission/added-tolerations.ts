import type { Toleration } from '../../model/taint.ts';

const PREFIX = 'node.kubernetes.io/';
const FAILURES = ['not-ready', 'unreachable'];

function exists(name: string, effect: string): Toleration {
  return { key: PREFIX + name, operator: 'Exists', effect };
}

/** What the DefaultTolerationSeconds admission plugin appends to every pod. */
export function withDefaultTolerations(tolerations: readonly Toleration[]): readonly Toleration[] {
  // The plugin looks at neither operator nor value.
  const isCovered = (name: string): boolean =>
    tolerations.some(
      ({ key, effect }) => (!key || key === PREFIX + name) && (!effect || effect === 'NoExecute'),
    );
  const missing = FAILURES.filter((name) => !isCovered(name));
  return [
    ...tolerations,
    ...missing.map((name) => ({ ...exists(name, 'NoExecute'), tolerationSeconds: 300 })),
  ];
}

function daemonTolerations(hostNetwork: boolean): Toleration[] {
  const conditions = ['disk-pressure', 'memory-pressure', 'pid-pressure', 'unschedulable'];
  if (hostNetwork) conditions.push('network-unavailable');
  return [
    ...FAILURES.map((name) => exists(name, 'NoExecute')),
    ...conditions.map((name) => exists(name, 'NoSchedule')),
  ];
}

function sameTest(a: Toleration, b: Toleration): boolean {
  return a.key === b.key && a.operator === b.operator && a.value === b.value && a.effect === b.effect;
}

/** Adds each one, or overwrites in place one that differs only in its seconds. */
export function addOrOverwrite(
  tolerations: readonly Toleration[],
  added: readonly Toleration[],
): readonly Toleration[] {
  return [
    ...tolerations.map((written) => added.find((each) => sameTest(each, written)) ?? written),
    ...added.filter((each) => !tolerations.some((written) => sameTest(each, written))),
  ];
}

export function withDaemonTolerations(
  tolerations: readonly Toleration[],
  hostNetwork: boolean,
): readonly Toleration[] {
  return addOrOverwrite(tolerations, daemonTolerations(hostNetwork));
}

/** Whether this is one of the tolerations that Kubernetes gives to pods by itself. */
export function isAutomaticToleration(toleration: Toleration): boolean {
  return daemonTolerations(true).some((each) => sameTest(each, toleration));
}

export function covers(wide: Toleration, narrow: Toleration): boolean {
  if (wide.key !== narrow.key && (wide.key || wide.operator !== 'Exists')) return false;
  if (wide.effect && wide.effect !== narrow.effect) return false;
  const limit = wide.effect === 'NoExecute' ? wide.tolerationSeconds : undefined;
  if (limit !== undefined && (narrow.tolerationSeconds ?? Infinity) > limit) return false;
  if (wide.operator === 'Exists' || sameTest(wide, narrow)) return true;
  return (wide.operator ?? 'Equal') === 'Equal' && narrow.operator === 'Equal' && wide.value === narrow.value;
}

/** Admission's merge, which drops any toleration that another covers. */
export function mergeTolerations(
  first: readonly Toleration[],
  second: readonly Toleration[],
): readonly Toleration[] {
  const all = [...first, ...second];
  const merged: Toleration[] = [];
  for (const [index, toleration] of all.entries()) {
    const isEqual = (other: Toleration): boolean =>
      sameTest(other, toleration) && other.tolerationSeconds === toleration.tolerationSeconds;
    const wider = [...merged, ...all.slice(index + 1).filter((later) => !isEqual(later))];
    if (!wider.some((other) => covers(other, toleration))) merged.push(toleration);
  }
  return merged;
}
