import { refKey, refOf, type ObjectRef } from '../model/object.ts';
import type { Controller, Pod } from '../model/records.ts';
import { compareRefs, compareText } from '../text/compare.ts';
import { memoize } from './memoize.ts';
import type { View } from './view.ts';

/** A pod's top owner with all its pods, a pod that has no owner, or a controller that has no pods. */
export interface Workload extends ObjectRef {
  /** Its `refKey`. */
  readonly key: string;
  /** Absent for a pod with no owner, and where the owner was not read. */
  readonly controller: Controller | undefined;
  /** Its pods by direct owner. Each array stays the same object until one of its pods changes. */
  readonly podGroups: readonly (readonly Pod[])[];
  readonly podCount: number;
}

/** Owner references that run in a circle end here. */
const LONGEST_CHAIN = 8;

function topOf(view: View, start: ObjectRef): ObjectRef {
  let top = start;
  for (let step = 0; step < LONGEST_CHAIN; step++) {
    const owner = view.controller(top)?.owner;
    if (!owner) break;
    top = { kind: owner.kind, namespace: top.namespace, name: owner.name };
  }
  return top;
}

export function topOwnerOf(view: View, pod: Pod): ObjectRef {
  const { owner, namespace } = pod;
  if (!owner || owner.kind === 'Node') return refOf(pod);
  const direct = { kind: owner.kind, namespace, name: owner.name };
  const hash = pod.labels['pod-template-hash'];
  // Without the ReplicaSet, its name still tells which Deployment made it.
  if (owner.kind === 'ReplicaSet' && hash && owner.name.endsWith(`-${hash}`) && !view.controller(direct)) {
    return topOf(view, { kind: 'Deployment', namespace, name: owner.name.slice(0, -hash.length - 1) });
  }
  return topOf(view, direct);
}

type Head = Omit<Workload, 'podGroups' | 'podCount'>;

function headOf(controllers: View['controllers'], { kind, namespace, name }: ObjectRef): Head {
  const key = refKey({ kind, namespace, name });
  return { kind, namespace, name, key, controller: controllers.get(key) };
}

/** Most revisions change only a few pods, so who owns each group of pods is known until a controller changes. */
const headsFor = memoize((controllers: View['controllers']) => ({
  ofPods: new WeakMap<readonly Pod[], Head>(),
  ofControllers: [...controllers.values()]
    .filter((controller) => !controller.owner && !isFinished(controller))
    .map((controller) => headOf(controllers, controller))
    .toSorted(compareRefs),
}));

function indexWorkloads(view: View): ReadonlyMap<string, Workload> {
  const { ofPods, ofControllers } = headsFor(view.controllers);
  const workloads = new Map<string, Head & { podGroups: (readonly Pod[])[]; podCount: number }>();
  const entryFor = (head: Head): { podGroups: (readonly Pod[])[]; podCount: number } => {
    const { kind, namespace, name, key, controller } = head;
    let workload = workloads.get(key);
    if (!workload) {
      workload = { kind, namespace, name, key, controller, podGroups: [], podCount: 0 };
      workloads.set(key, workload);
    }
    return workload;
  };
  for (const head of ofControllers) entryFor(head);
  for (const [, pods] of view.podIndexes.byOwner.entries()) {
    if (!pods[0]) continue;
    let head = ofPods.get(pods);
    if (!head) ofPods.set(pods, (head = headOf(view.controllers, topOwnerOf(view, pods[0]))));
    const workload = entryFor(head);
    workload.podGroups.push(pods);
    workload.podCount += pods.length;
  }
  return workloads;
}

function sortWorkloads(view: View): readonly Workload[] {
  return [...view.memo(indexWorkloads).values()].toSorted(compareRefs);
}

/** A Job that has completed or failed. */
export function isFinished(controller: Controller): boolean {
  return controller.conditions.some(({ type }) => type === 'Complete' || type === 'Failed');
}

/** Sorted by namespace, name and kind. */
export function workloadsOf(view: View): readonly Workload[] {
  return view.memo(sortWorkloads);
}

export function findWorkload(view: View, ref: ObjectRef): Workload | undefined {
  return view.memo(indexWorkloads).get(refKey(ref));
}

/** Sorted by name. */
export function podsOf(workload: Workload): Pod[] {
  return workload.podGroups.flat().toSorted((a, b) => compareText(a.name, b.name));
}

/** Splits pods into those with equal scheduling fields. Each class is sorted by name. */
export const classesOf = memoize((pods: readonly Pod[]): readonly (readonly Pod[])[] => {
  const classes = new Map<Pod['spec'], Pod[]>();
  for (const pod of pods.toSorted((a, b) => compareText(a.name, b.name))) {
    const members = classes.get(pod.spec);
    if (members) members.push(pod);
    else classes.set(pod.spec, [pod]);
  }
  return [...classes.values()];
});

/** A workload's pods, split where their scheduling fields differ, in the order of each variant's first name. */
export function variantsOf(workload: Workload): readonly (readonly Pod[])[] {
  const [only, ...more] = workload.podGroups;
  return only && more.length === 0 ? classesOf(only) : classesOf(workload.podGroups.flat());
}
