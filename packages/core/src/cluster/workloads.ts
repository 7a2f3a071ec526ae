import { compareText } from '../base/compare.ts';
import { NONE } from '../base/intern.ts';
import { memoize } from '../base/memoize.ts';
import { compareRefs, ownerIn, refKey, refOf, type ObjectRef } from '../model/object.ts';
import type { Controller, Pod } from '../model/records.ts';
import { shownAmong } from './audience.ts';
import type { Facet } from './facets.ts';
import { layersOf } from './overlay.ts';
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
    top = ownerIn(top.namespace, owner);
  }
  return top;
}

export function topOwnerOf(view: View, pod: Pod): ObjectRef {
  const { owner, namespace } = pod;
  if (!owner || owner.kind === 'Node') return refOf(pod);
  const direct = ownerIn(namespace, owner);
  const hash = pod.labels['pod-template-hash'];
  // Without the ReplicaSet, its name still tells which Deployment made it.
  if (owner.kind === 'ReplicaSet' && hash && owner.name.endsWith(`-${hash}`) && !view.controller(direct)) {
    return topOf(view, { kind: 'Deployment', namespace, name: owner.name.slice(0, -hash.length - 1) });
  }
  return topOf(view, direct);
}

function workloadOf(view: View, ref: ObjectRef, podGroups: Workload['podGroups']): Workload {
  const { kind, namespace, name } = ref;
  const key = refKey(ref);
  const podCount = podGroups.reduce((sum, pods) => sum + pods.length, 0);
  return { kind, namespace, name, key, controller: view.controllers.get(key), podGroups, podCount };
}

/** Whether a controller is a workload even when it has no pods. */
function standsAlone(controller: Controller | undefined): boolean {
  if (!controller || controller.custom?.form === 'unread') return false;
  return !controller.owner && !isFinished(controller);
}

/** Where the workload is, or would be. */
function positionOf(sorted: readonly Workload[], ref: ObjectRef): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (compareRefs(sorted[middle] as Workload, ref) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

interface Latest {
  /** By direct owner, the pods that `sorted` was made from. */
  readonly groups: Map<string, readonly Pod[]>;
  sorted?: readonly Workload[];
}

/** Most revisions change only a few pods, so each list starts from the last one that had the same controllers. */
const latestFor = memoize((_controllers: View['controllers']): Latest => ({ groups: new Map() }));

/** Brings `groups` up to this view, and gives the groups that went and those that came. */
function catchUp(view: View, groups: Latest['groups']): Record<'gone' | 'come', (readonly Pod[])[]> {
  const { byOwner } = view.podIndexes;
  const [gone, come]: [(readonly Pod[])[], (readonly Pod[])[]] = [[], []];
  let count = 0;
  for (const [owner, pods] of byOwner.entries()) {
    count++;
    const former = groups.get(owner);
    if (former === pods) continue;
    if (former) gone.push(former);
    come.push(pods);
    groups.set(owner, pods);
  }
  for (const [owner, pods] of groups.size > count ? groups : []) {
    if (byOwner.get(owner).length > 0) continue;
    gone.push(pods);
    groups.delete(owner);
  }
  return { gone, come };
}

function sortWorkloads(view: View): readonly Workload[] {
  const latest = latestFor(view.controllers);
  const { gone, come } = catchUp(view, latest.groups);
  const former = latest.sorted ?? [];
  const changed = new Map<string, { ref: ObjectRef; groups: Set<readonly Pod[]> }>();
  const groupsOf = (ref: ObjectRef): Set<readonly Pod[]> => {
    const key = refKey(ref);
    let entry = changed.get(key);
    if (!entry) changed.set(key, (entry = { ref, groups: new Set(findIn(former, ref)?.podGroups) }));
    return entry.groups;
  };
  if (!latest.sorted) for (const each of view.controllers.values()) if (standsAlone(each)) groupsOf(each);
  for (const pods of gone) if (pods[0]) groupsOf(topOwnerOf(view, pods[0])).delete(pods);
  for (const pods of come) if (pods[0]) groupsOf(topOwnerOf(view, pods[0])).add(pods);

  const sorted: Workload[] = [];
  let next = 0;
  const copyUpTo = (end: number): void => {
    for (; next < end; next++) sorted.push(former[next] as Workload);
  };
  for (const { ref, groups } of [...changed.values()].toSorted((a, b) => compareRefs(a.ref, b.ref))) {
    const workload = workloadOf(view, ref, [...groups]);
    copyUpTo(positionOf(former, ref));
    if (former[next]?.key === workload.key) next++;
    if (groups.size > 0 || standsAlone(workload.controller)) sorted.push(workload);
  }
  copyUpTo(former.length);
  return (latest.sorted = sorted);
}

function findIn(sorted: readonly Workload[], ref: ObjectRef): Workload | undefined {
  const found = sorted[positionOf(sorted, ref)];
  return found && compareRefs(found, ref) === 0 ? found : undefined;
}

/** A Job that has completed or failed. */
export function isFinished(controller: Controller): boolean {
  return controller.conditions.some(({ type }) => type === 'Complete' || type === 'Failed');
}

/** Sorted by namespace, name and kind. A workload stays the same object until its pods or any controller change. */
export function workloadsOf(view: View): readonly Workload[] {
  return view.common.memo(sortWorkloads);
}

function ownWorkloads(view: View): readonly Workload[] {
  return shownAmong(view.audience, workloadsOf(view));
}

/** Those that the view's audience may see. Whatever is listed or searched starts from these. */
export function shownWorkloads(view: View): readonly Workload[] {
  return view.memo(ownWorkloads);
}

export function shownPods(view: View): Iterable<Pod> {
  return view.audience === 'all'
    ? view.pods()
    : shownWorkloads(view).flatMap(({ podGroups }) => podGroups.flat());
}

export function shownPodCount(view: View): number {
  return view.audience === 'all'
    ? view.podCount
    : shownWorkloads(view).reduce((sum, { podCount }) => sum + podCount, 0);
}

/** By the `refKey` of an owner, those of the controllers that it owns. */
const ownedAmong = memoize((controllers: View['controllers']): ReadonlyMap<string, readonly string[]> => {
  const owned = new Map<string, string[]>();
  for (const [key, { owner, namespace }] of controllers) {
    const above = owner && refKey(ownerIn(namespace, owner));
    if (above !== undefined && !owned.get(above)?.push(key)) owned.set(above, [key]);
  }
  return owned;
});

/** Of a ReplicaSet's `refKey`: the `/namespace/name` of the Deployment that its name points to. */
const NAMED_AFTER: Facet<string> = {
  name: 'deployment',
  of: (key) => /^ReplicaSet(\/.*)-/.exec(key)?.[1],
};

/** Equal to its entry in `workloadsOf`, but found without a look at the other workloads. */
export function findWorkload(view: View, ref: ObjectRef): Workload | undefined {
  const { byOwner } = view.podIndexes;
  const key = refKey(ref);
  const owners = new Set([key]);
  for (const owner of owners) {
    for (const layer of layersOf(view.controllers))
      for (const owned of ownedAmong(layer).get(owner) ?? NONE) owners.add(owned);
    if (!owner.startsWith('Deployment/')) continue;
    for (const named of byOwner.keysWith(NAMED_AFTER, owner.slice('Deployment'.length))) owners.add(named);
  }
  const groups = [...owners]
    .map((owner) => byOwner.get(owner))
    .filter(([pod]) => pod && compareRefs(topOwnerOf(view, pod), ref) === 0);
  return groups.length > 0 || standsAlone(view.controllers.get(key))
    ? workloadOf(view, ref, groups)
    : undefined;
}

/** Sorted by name. */
export function podsOf(workload: Workload): Pod[] {
  return workload.podGroups.flat().toSorted((a, b) => compareText(a.name, b.name));
}

function newer(a: Pod, b: Pod): Pod {
  const lead = (a.created ?? 0) - (b.created ?? 0);
  return lead > 0 || (lead === 0 && a.name < b.name) ? a : b;
}

const newestOf = memoize((pods: readonly Pod[]): Pod => pods.reduce(newer));

export function newestPodOf({ podGroups }: Workload): Pod | undefined {
  return podGroups.length > 0 ? podGroups.map(newestOf).reduce(newer) : undefined;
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
