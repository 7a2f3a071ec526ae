import { knownKind } from '../../model/kinds.ts';
import type { Defect } from '../../model/object.ts';
import { isObject } from '../../model/shapes/shape.ts';
import { intendedWord, validateTaints } from '../../model/taints/validation.ts';
import { formatPath, valueAt, type FieldPath } from '../../model/field-path.ts';
import { taintsFlagOf } from './cluster-api/kubelet-flag.ts';
import { PROPAGATIONS } from './pool.ts';
import {
  kubeadmTaintsPath,
  machineTaintsPath,
  NODE_POOL_STARTUP_TAINTS,
  NODE_POOL_TAINTS,
  TOPOLOGY_ROOTS,
  workerPaths,
} from './taint-places.ts';

/** A mistake in a list, at `steps` below it. */
interface Mistake {
  readonly steps: FieldPath;
  readonly message: string;
  readonly fix: string;
}

export interface DeclaredDefect extends Defect {
  /** `path`, step by step. */
  readonly steps: FieldPath;
}

const MOST_MACHINE_TAINTS = 64;
const RESERVED_KEYS = [
  'node.cluster.x-k8s.io/uninitialized',
  'node.cluster.x-k8s.io/outdated-revision',
  'node-role.kubernetes.io/master',
];

function isReservedKey(key: string, isWorker: boolean): boolean {
  if (key.startsWith('node.kubernetes.io/')) return key !== 'node.kubernetes.io/out-of-service';
  if (key === 'node-role.kubernetes.io/control-plane') return isWorker;
  return RESERVED_KEYS.includes(key) || key.startsWith('node.cloudprovider.kubernetes.io/');
}

function nodeTaintMistakes(taints: readonly unknown[]): Mistake[] {
  return validateTaints(taints).map(({ index, field, message, fix }) => ({
    steps: field ? [index, field] : [index],
    message,
    fix,
  }));
}

function machineFieldMistakes(taint: unknown, index: number, isWorker: boolean): Mistake[] {
  if (!isObject(taint)) return [];
  const { key, value, propagation } = taint;
  const mistakes: Mistake[] = [];
  const add = (field: string, message: string, fix: string): number =>
    mistakes.push({ steps: [index, field], message, fix });
  if (typeof key === 'string' && isReservedKey(key, isWorker)) {
    add('key', `Cluster API refuses the reserved key ${key}`, 'Use a key of your own.');
  }
  if (value === '') add('value', 'Cluster API refuses an empty value', 'Leave the value out.');
  if (!PROPAGATIONS.some((word) => word === propagation)) {
    const intended = typeof propagation === 'string' ? intendedWord(propagation, PROPAGATIONS) : undefined;
    const problem = propagation
      ? `${JSON.stringify(propagation)} is not a propagation`
      : 'the propagation is missing';
    add('propagation', problem, `Write ${intended ?? PROPAGATIONS.join(' or ')}.`);
  }
  return mistakes;
}

/** Why Cluster API would refuse a list of taints. */
export function machineTaintMistakes(taints: readonly unknown[], isWorker: boolean): Mistake[] {
  if (taints.length === 0)
    return [
      { steps: [], message: 'Cluster API refuses an empty list of taints', fix: 'Leave the list out.' },
    ];
  const tooMany = {
    steps: [],
    message: `Cluster API allows at most ${MOST_MACHINE_TAINTS} taints`,
    fix: 'Remove some.',
  };
  return [
    ...(taints.length > MOST_MACHINE_TAINTS ? [tooMany] : []),
    ...nodeTaintMistakes(taints),
    ...taints.flatMap((taint, index) => machineFieldMistakes(taint, index, isWorker)),
  ];
}

function checkList(
  raw: unknown,
  path: FieldPath,
  check: (taints: readonly unknown[]) => Mistake[],
): DeclaredDefect[] {
  const list = valueAt(raw, path);
  if (list === undefined || list === null) return [];
  const mistakes = Array.isArray(list)
    ? check(list)
    : [{ steps: [], message: 'taints must be a list', fix: "Start each taint with '- '." }];
  return mistakes.map(({ steps: below, message, fix }) => {
    const steps = [...path, ...below];
    return { rule: 'invalid-taint', path: formatPath(steps), steps, message, fix };
  });
}

function emptyValueMistakes(taints: readonly unknown[]): Mistake[] {
  return taints.flatMap((taint, index) =>
    isObject(taint) && taint.value === ''
      ? { steps: [index, 'value'], message: 'Karpenter refuses an empty value', fix: 'Leave the value out.' }
      : [],
  );
}

/** Key and effect are unique across both of a NodePool's lists. */
function nodePoolDefects(raw: unknown): DeclaredDefect[] {
  const main = valueAt(raw, NODE_POOL_TAINTS);
  const earlier: readonly unknown[] = Array.isArray(main) ? main : [];
  const afterMain = (taints: readonly unknown[]): Mistake[] =>
    nodeTaintMistakes([...earlier, ...taints]).flatMap(({ steps: [index, ...rest], ...mistake }) =>
      Number(index) < earlier.length
        ? []
        : [{ ...mistake, steps: [Number(index) - earlier.length, ...rest] }],
    );
  return [
    ...checkList(raw, NODE_POOL_TAINTS, nodeTaintMistakes),
    ...checkList(raw, NODE_POOL_STARTUP_TAINTS, afterMain),
    ...[NODE_POOL_TAINTS, NODE_POOL_STARTUP_TAINTS].flatMap((path) =>
      Array.isArray(valueAt(raw, path)) ? checkList(raw, path, emptyValueMistakes) : [],
    ),
  ];
}

/** A kubelet that cannot parse the flag does not start, and one whose node is refused never joins. */
function flagDefects(raw: unknown, taintsPath: FieldPath): DeclaredDefect[] {
  const { path: steps = [], taints = [] } = taintsFlagOf(raw, taintsPath) ?? {};
  return nodeTaintMistakes(taints).map(({ message, fix }) => ({
    rule: 'invalid-taint',
    path: formatPath(steps),
    steps,
    message: `in register-with-taints, ${message}`,
    fix,
  }));
}

function refusedOnMachinePool(): Mistake[] {
  return [
    {
      steps: [],
      message: 'a MachinePool refuses taints, which are not implemented for it',
      fix: "Set them in the pool's bootstrap configuration or on its infrastructure object.",
    },
  ];
}

/** What the API would refuse in the taints of a NodePool or a Cluster API object, as written. Accepts any value. */
export function declaredTaintDefects(raw: unknown): DeclaredDefect[] {
  if (!isObject(raw) || typeof raw.kind !== 'string') return [];
  const apiVersion = typeof raw.apiVersion === 'string' ? raw.apiVersion : undefined;
  const kind = knownKind(raw.kind, apiVersion);
  const check = (path: FieldPath, isWorker: boolean): DeclaredDefect[] =>
    checkList(raw, path, (taints) => machineTaintMistakes(taints, isWorker));
  if (kind === 'NodePool') return nodePoolDefects(raw);
  if (kind === 'Cluster' || kind === 'ClusterClass') {
    const root = TOPOLOGY_ROOTS[kind];
    const workers = [
      ...workerPaths(raw, root, 'MachineDeployment'),
      ...workerPaths(raw, root, 'MachinePool'),
    ];
    return [
      ...check([...root, 'controlPlane', 'taints'], false),
      ...workers.flatMap((path) => check(path, true)),
    ];
  }
  const path = kind && machineTaintsPath(kind, apiVersion ?? '');
  const ofKubeadm = (['initConfiguration', 'joinConfiguration'] as const).flatMap((part) => {
    const listed = kind && kubeadmTaintsPath(kind, part);
    return listed ? [...checkList(raw, listed, nodeTaintMistakes), ...flagDefects(raw, listed)] : [];
  });
  if (!path) return ofKubeadm;
  if (kind === 'MachinePool') return checkList(raw, path, refusedOnMachinePool);
  // A record has its labels at the top.
  const labels = valueAt(raw, ['metadata', 'labels']) ?? raw.labels;
  const isControlPlane =
    kind.startsWith('KubeadmControlPlane') ||
    valueAt(labels, ['cluster.x-k8s.io/control-plane']) !== undefined;
  return [...check(path, !isControlPlane), ...ofKubeadm];
}
