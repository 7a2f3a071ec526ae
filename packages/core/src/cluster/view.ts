import { groupsOf } from '../base/grouping.ts';
import { memoize } from '../base/memoize.ts';
import type { Kind } from '../model/kinds.ts';
import { nameKey, refKey, compareRefs, type ObjectRef } from '../model/object.ts';
import type { Controller, FailedPod, Node, Plain, PlainKind, Pod } from '../model/records.ts';
import type { Labels } from '../model/selector.ts';
import type { KubernetesVersion } from '../model/version.ts';
import type { Audience } from './audience.ts';
import { NOT_READ, type Coverage } from './coverage.ts';
import { claimsReservedFor, releasedClaims } from './device-claims.ts';
import type { Facet } from './facets.ts';
import { GroupLayer } from './group-index.ts';
import { GrowingLoad, loadOf, type Load } from './node-load.ts';
import { withNodesChanged } from './node-places.ts';
import { Overlay, withEntries } from './overlay.ts';
import { pastFor, type Past } from './past.ts';
import { updateIndexes, type PodIndexes } from './pod-indexes.ts';

export interface ViewSettings {
  /** `files` also covers uploads and snapshots. */
  readonly source: 'live' | 'files' | 'demo';
  /** Pool labels of the user's own. */
  readonly poolLabels: readonly string[];
  /** The release whose rules are followed. */
  readonly version: KubernetesVersion;
}

export interface ViewState {
  readonly revision: number;
  readonly now: number;
  readonly settings: ViewSettings;
  readonly coverage: ReadonlyMap<Kind, Coverage>;
  /** Sorted by name. The array stays the same object until a node changes. */
  readonly nodes: readonly Node[];
  readonly nodesByName: ReadonlyMap<string, Node>;
  /** By `refKey`. */
  readonly controllers: ReadonlyMap<string, Controller>;
  /** By kind, then by `nameKey`. */
  readonly objects: ReadonlyMap<PlainKind, ReadonlyMap<string, Plain>>;
  readonly pods: PodIndexes;
  readonly podCount: number;
  readonly past: Past;
  readonly failedPods: ReadonlyMap<string, readonly FailedPod[]>;
}

export interface Delta {
  /** Each is added, or replaces the node of the same name. */
  readonly nodes?: Iterable<Node>;
  /** By name. Their pods stay until they are removed too. */
  readonly removeNodes?: Iterable<string>;
  /** Records from this view. A bound one gives up its devices. */
  readonly removePods?: Iterable<Pod>;
  readonly addPods?: Iterable<Pod>;
  /** Each is added, or replaces the record of the same name. */
  readonly controllers?: Iterable<Controller>;
  readonly objects?: Iterable<Plain>;
}

type Changeable<T> = { -readonly [K in keyof T]: T[K] };

/** Of a `refKey`. */
const NAMESPACE: Facet<string> = { name: 'namespace', of: (key) => key.split('/', 2)[1] };

const NO_OBJECTS: ReadonlyMap<string, never> = new Map<string, never>();

/** One revision of a cluster, perhaps with changes laid over it. Every question is asked of a view. */
export class View {
  protected readonly state: ViewState;
  protected readonly memos = new Map<unknown, unknown>();
  /** Whom its answers are worded for. A view that is laid over this one keeps it. */
  readonly audience: Audience;
  /** The revision itself, for all, with no change laid over it. */
  readonly root: View;
  readonly #origin: View | undefined;

  constructor(state: ViewState, audience: Audience = 'all', root?: View, origin?: View) {
    this.root = root ?? this;
    this.state = state;
    this.audience = audience;
    this.#origin = origin;
  }

  /** The same cluster, uncopied, with memos of its own: what is worded for one audience reaches no other. */
  seenBy(audience: Audience): View {
    if (audience === this.audience) return this;
    if (audience === 'all' || this.audience !== 'all') throw new Error('A view keeps its audience.');
    const known = this.memo(viewsByAudience);
    const view = known.get(audience) ?? new View(this.state, audience, this.root, this);
    known.set(audience, view);
    return view;
  }

  /** The same cluster for all, for work that audiences share. Nothing that a limited one reads is worded on it. */
  get common(): View {
    return this.audience === 'all' ? this : (this.#origin ?? this.memo(View.#forAll));
  }

  static #forAll(this: void, view: View): View {
    return new View(view.state, 'all', view.root);
  }

  get revision(): number {
    return this.state.revision;
  }

  /** Milliseconds since the epoch: the clock for a live cluster, the newest time in them for files. */
  get now(): number {
    return this.state.now;
  }

  get settings(): ViewSettings {
    return this.state.settings;
  }

  /** Sorted by name. The array stays the same object until a node changes, so it can key a memo. */
  get nodes(): readonly Node[] {
    return this.state.nodes;
  }

  get podCount(): number {
    return this.state.podCount;
  }

  get past(): Past {
    return this.audience === 'all' ? this.state.past : pastFor(this.audience, this.state.past);
  }

  /** The newest few of each direct owner, newest first, under the keys of `podIndexes.byOwner`. */
  get failedPods(): ViewState['failedPods'] {
    return this.state.failedPods;
  }

  get podIndexes(): PodIndexes {
    return this.state.pods;
  }

  /** By `refKey`. The map stays the same object until a controller changes. */
  get controllers(): ReadonlyMap<string, Controller> {
    return this.state.controllers;
  }

  node(name: string): Node | undefined {
    return this.state.nodesByName.get(name);
  }

  controller(ref: ObjectRef): Controller | undefined {
    return this.state.controllers.get(refKey(ref));
  }

  /** By `nameKey`, in no set order. The map stays the same object until one of them changes. */
  all<K extends PlainKind>(kind: K): ReadonlyMap<string, Plain<K>> {
    const objects: ReadonlyMap<string, unknown> = this.state.objects.get(kind) ?? NO_OBJECTS;
    return objects as ReadonlyMap<string, Plain<K>>;
  }

  get<K extends PlainKind>(kind: K, name: string, namespace = ''): Plain<K> | undefined {
    return this.all(kind).get(nameKey(namespace, name));
  }

  coverage(kind: Kind): Coverage {
    const coverage = this.state.coverage.get(kind) ?? NOT_READ;
    // The reason lists the namespaces.
    if (this.audience === 'all' || coverage.state !== 'partial' || !coverage.namespaces) return coverage;
    return { ...coverage, reason: 'the server may read them only in some namespaces' };
  }

  /** Whether an object that is not here does not exist. */
  isComplete(kind: Kind, namespace?: string): boolean {
    const coverage = this.coverage(kind);
    if (coverage.state !== 'partial') return coverage.state === 'complete';
    return namespace !== undefined && (coverage.namespaces?.includes(namespace) ?? false);
  }

  /** In no set order. The array stays the same object until one of them changes. */
  podsOn(nodeName: string): readonly Pod[] {
    return this.state.pods.byNode.get(nodeName);
  }

  loadOn(nodeName: string): Load {
    return loadOf(this.podsOn(nodeName));
  }

  /** In no set order. */
  *pods(): Iterable<Pod> {
    for (const [, pods] of this.state.pods.byOwner.entries()) yield* pods;
  }

  /** The pods of one namespace, by direct owner. Some groups may be empty. */
  podGroupsIn(namespace: string): (readonly Pod[])[] {
    const { byOwner } = this.state.pods;
    return byOwner.keysWith(NAMESPACE, namespace).map((key) => byOwner.get(key));
  }

  /** Looks through the namespace's pods. */
  pod(namespace: string, name: string): Pod | undefined {
    for (const pods of this.podGroupsIn(namespace)) {
      const found = pods.find((pod) => pod.name === name);
      if (found) return found;
    }
    return undefined;
  }

  /** Bound or not, sorted by namespace and name. */
  get pendingPods(): readonly Pod[] {
    return this.common.memo(sortedPending);
  }

  /** The result of `derive` for this view, computed once. */
  memo<T>(derive: (view: View) => T): T {
    if (!this.memos.has(derive)) this.memos.set(derive, derive(this));
    return this.memos.get(derive) as T;
  }

  /** This view with changes laid over it. */
  with(delta: Delta): View {
    return this.draft().apply(delta);
  }

  draft(): Draft {
    return new Draft(this.state, this);
  }
}

function viewsByAudience(): WeakMap<ReadonlySet<string>, View> {
  return new WeakMap();
}

const sortedGroup = memoize((pods: readonly Pod[]): readonly Pod[] => pods.toSorted(compareRefs));

function sortedPending(view: View): readonly Pod[] {
  const groups = [...view.podIndexes.pending.entries()].map(([, pods]) => sortedGroup(pods));
  return groups[0] && groups.length === 1 ? groups[0] : groups.flat().toSorted(compareRefs);
}

/**
 * A view that is changed step by step, as when pods are placed one after another. What was prepared on it,
 * and any view laid over it, holds only until the next change.
 */
export class Draft extends View {
  readonly #layers;
  readonly #labelLayers = new Map<string, GroupLayer<Labels, Pod>>();
  /** Of the nodes that have gained pods since they last lost one. */
  readonly #loads = new Map<string, GrowingLoad>();

  constructor(below: ViewState, { audience, root }: View) {
    const layers = {
      byNode: new GroupLayer(below.pods.byNode),
      byOwner: new GroupLayer(below.pods.byOwner),
      pending: new GroupLayer(below.pods.pending),
      terminating: new GroupLayer(below.pods.terminating),
      byAntiAffinity: new GroupLayer(below.pods.byAntiAffinity),
      byPreference: new GroupLayer(below.pods.byPreference),
      byClaim: new GroupLayer(below.pods.byClaim),
      byLabels: below.pods.byLabels,
    };
    // Written out, so that every state has one hidden class.
    const { revision, now, settings, coverage, nodes, nodesByName, controllers, objects, podCount } = below;
    super(
      {
        revision,
        now,
        settings,
        coverage,
        nodes,
        nodesByName,
        controllers,
        objects,
        pods: layers,
        podCount,
        past: below.past,
        failedPods: below.failedPods,
      },
      audience,
      root,
    );
    this.#layers = layers;
  }

  readonly #labelsIn = (namespace: string): GroupLayer<Labels, Pod> => {
    let layer = this.#labelLayers.get(namespace);
    if (layer) return layer;
    layer = new GroupLayer(this.#layers.byLabels.get(namespace));
    this.#labelLayers.set(namespace, layer);
    this.#layers.byLabels = withEntries(this.#layers.byLabels, [[namespace, layer]]);
    return layer;
  };

  override loadOn(nodeName: string): Load {
    return this.#loads.get(nodeName) ?? super.loadOn(nodeName);
  }

  #grow(nodeName: string, pod: Pod): void {
    let load = this.#loads.get(nodeName);
    if (!load) this.#loads.set(nodeName, (load = new GrowingLoad(super.loadOn(nodeName))));
    load.add(pod);
  }

  apply({ nodes, removeNodes, removePods = [], addPods = [], controllers, objects }: Delta): this {
    const state: Changeable<ViewState> = this.state;
    const claims = this.all('ResourceClaim');
    let gone: Pod[] = [];
    for (const pod of removePods) {
      if (pod.nodeName !== undefined) this.#loads.delete(pod.nodeName);
      if (pod.nodeName !== undefined && claims !== NO_OBJECTS && claimsReservedFor(claims, pod).length > 0)
        gone.push(pod);
      updateIndexes(this.#layers, this.#labelsIn, 'remove', pod);
      state.podCount--;
    }
    for (const pod of addPods) {
      if (pod.nodeName !== undefined) this.#grow(pod.nodeName, pod);
      // A pod that is only changed keeps its devices.
      if (gone.length > 0)
        gone = gone.filter((old) => old.nodeName !== pod.nodeName || compareRefs(old, pod) !== 0);
      updateIndexes(this.#layers, this.#labelsIn, 'add', pod);
      state.podCount++;
    }
    const released = releasedClaims(claims, gone);
    if (released.length > 0) state.objects = replaceObjects(state, released);
    if (nodes ?? removeNodes) Object.assign(state, replaceNodes(state, nodes, removeNodes));
    if (controllers) state.controllers = replaceControllers(state, controllers);
    if (objects) state.objects = replaceObjects(state, objects);
    if (this.memos.size > 0) this.memos.clear();
    return this;
  }
}

function replaceNodes(
  state: ViewState,
  changed: Iterable<Node> = [],
  removed: Iterable<string> = [],
): Pick<ViewState, 'nodes' | 'nodesByName'> {
  const [given, gone] = [[...changed], new Set(removed)];
  const nodes = withNodesChanged(state.nodes, given, gone);
  const named = (node: Node): [string, Node] => [node.name, node];
  return {
    nodes,
    nodesByName: gone.size > 0 ? new Map(nodes.map(named)) : new Overlay(state.nodesByName, given.map(named)),
  };
}

function replaceControllers(state: ViewState, changed: Iterable<Controller>): ViewState['controllers'] {
  return new Overlay(
    state.controllers,
    [...changed].map((controller) => [refKey(controller), controller]),
  );
}

function replaceObjects(state: ViewState, changed: Iterable<Plain>): ViewState['objects'] {
  const tables = new Map(state.objects);
  for (const objects of groupsOf([...changed], ({ kind }) => kind)) {
    const entries = objects.map((object) => [nameKey(object.namespace, object.name), object] as const);
    tables.set(objects[0].kind, withEntries<Plain>(tables.get(objects[0].kind) ?? NO_OBJECTS, entries));
  }
  return tables;
}
