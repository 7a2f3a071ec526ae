import { compareText } from '../base/compare.ts';
import { sameValue } from '../base/same-value.ts';
import { isControllerKind, type Kind } from '../model/kinds.ts';
import { changedNode } from '../model/layout.ts';
import { nameKey, refKey, type ObjectRef } from '../model/object.ts';
import {
  isController,
  type ClusterRecord,
  type Controller,
  type FailedPod,
  type Node,
  type Plain,
  type PlainKind,
  type Pod,
} from '../model/records.ts';
import { taintId } from '../model/taints/identity.ts';
import { betterVersion, DEFAULT_VERSION, parseVersion, type KubernetesVersion } from '../model/version.ts';
import type { Coverage } from './coverage.ts';
import { FailedPods } from './failed-pods.ts';
import { NO_PAST, type Past } from './past.ts';
import { PodStore } from './pod-store.ts';
import type { Projection } from './projection/project.ts';
import { Table } from './table.ts';
import { View, type ViewSettings } from './view.ts';

export interface ClusterOptions extends Partial<Omit<ViewSettings, 'version'>> {
  /** The release to follow, whatever the cluster says of itself. */
  readonly kubernetesVersion?: string;
  /** Milliseconds since the epoch. */
  readonly now: () => number;
  /** Called at each new revision. */
  readonly onChange?: () => void;
}

/** Hears of each change as it is made. The new record is absent for an object that has gone. */
export interface ClusterObserver {
  node(former: Node | undefined, node: Node | undefined): void;
  pod(former: Pod | undefined, pod: Pod | undefined): void;
}

/** A view is made again once its `now` is this old, so that ages move on in a quiet cluster. */
const NOW_GRAIN_MS = 10_000;

/** The current state of a cluster. Sources change it; questions see it only through views. */
export class Cluster {
  observer: ClusterObserver | undefined;
  readonly #options: ClusterOptions;
  #settings: ViewSettings;
  readonly #nodes = new Table<Node>();
  readonly #controllers = new Table<Controller>();
  readonly #objects = new Map<PlainKind, Table<Plain>>();
  readonly #pods = new PodStore();
  readonly #failed = new FailedPods();
  readonly #coverage = new Map<Kind, Coverage>();
  /** Apart from the records, since every heartbeat changes one. */
  readonly #versions = new Map<string, number>();
  #past = NO_PAST;
  #sortedNodes: readonly Node[] | undefined;
  #revision = 0;
  #view: View | undefined;

  constructor(options: ClusterOptions) {
    this.#options = options;
    const { source = 'files', poolLabels = [], kubernetesVersion: number } = options;
    this.#settings = { source, poolLabels, version: number ? { number, from: 'flag' } : DEFAULT_VERSION };
  }

  get revision(): number {
    return this.#revision;
  }

  #changed(): void {
    this.#revision++;
    this.#view = undefined;
    this.#options.onChange?.();
  }

  apply(projection: Projection): void {
    if (projection.type === 'record' && projection.version)
      this.#versions.set(projection.record.name, projection.version);
    if (projection.type === 'record') this.put(projection.record);
    else if (projection.type === 'finished' && projection.failed) this.putFailed(projection.failed);
    else if (projection.type === 'finished') this.remove(projection.ref);
    if ('more' in projection) for (const record of projection.more ?? []) this.put(record);
  }

  /** Adds or replaces a record. One that equals the record it replaces causes no new revision. */
  put(record: ClusterRecord): void {
    if (isController(record)) {
      if (sameValue(this.#controllers.current.get(refKey(record)), record)) return;
      this.#controllers.set(refKey(record), record);
    } else if (record.kind === 'Pod') {
      const former = this.#pods.get(record.namespace, record.name);
      if (sameValue(former, record)) return;
      this.#pods.set(record);
      this.#failed.delete(record);
      this.observer?.pod(former, record);
    } else if (record.kind === 'Node') {
      const former = this.#nodes.current.get(record.name);
      const node = changedNode(
        this.#settings.source === 'live' ? this.#withTaintsSeen(record, former) : record,
        { arrivals: former?.uid === record.uid ? former.arrivals : undefined },
      );
      if (sameValue(former, node)) return;
      this.#nodes.set(node.name, node);
      this.learnVersion(node.kubeletVersion, 'kubelets');
      this.#sortedNodes = undefined;
      this.observer?.node(former, node);
    } else {
      const table = this.#objects.get(record.kind) ?? new Table();
      const key = nameKey(record.namespace, record.name);
      if (sameValue(table.current.get(key), record)) return;
      table.set(key, record);
      this.#objects.set(record.kind, table);
    }
    this.#changed();
  }

  putFailed(pod: FailedPod): void {
    if (this.#pods.get(pod.namespace, pod.name)) this.remove(pod);
    if (this.#failed.add(pod)) this.#changed();
  }

  #withTaintsSeen(node: Node, former: Node | undefined): Node {
    if (node.taints.length === 0) return node;
    const seen = former?.uid === node.uid ? former.taintsSeen : undefined;
    const entries = node.taints.map(taintId).map((id) => [id, seen?.[id] ?? this.#options.now()] as const);
    return { ...node, taintsSeen: Object.fromEntries(entries) };
  }

  remove(ref: ObjectRef): void {
    if (this.#delete(ref)) this.#changed();
  }

  #delete(ref: ObjectRef): boolean {
    if (ref.kind === 'Pod') {
      const former = this.#pods.get(ref.namespace, ref.name);
      if (former) this.observer?.pod(former, undefined);
      return this.#pods.delete(ref.namespace, ref.name) || this.#failed.delete(ref);
    }
    if (ref.kind === 'Node') {
      const former = this.#nodes.current.get(ref.name);
      if (former) this.observer?.node(former, undefined);
      this.#versions.delete(ref.name);
      this.#sortedNodes = undefined;
      return this.#nodes.delete(ref.name);
    }
    const table = this.#objects.get(ref.kind as PlainKind);
    return table?.delete(nameKey(ref.namespace, ref.name)) === true || this.#controllers.delete(refKey(ref));
  }

  /** The records of one kind as they are now. */
  records(kind: Kind): ClusterRecord[] {
    if (kind === 'Pod') return [...this.#pods.values(), ...this.#failed.values()];
    if (kind === 'Node') return [...this.#nodes.current.values()];
    if (isControllerKind(kind))
      return [...this.#controllers.current.values()].filter((each) => each.kind === kind);
    return [...(this.#objects.get(kind)?.current.values() ?? [])];
  }

  /** The `resourceVersion` at which a node was last heard of. */
  versionOf(nodeName: string): number | undefined {
    return this.#versions.get(nodeName);
  }

  setArrivals({ name, uid }: Pick<Node, 'name' | 'uid'>, arrivals: Node['arrivals']): void {
    const node = this.#nodes.current.get(name);
    if (node?.uid !== uid || sameValue(node.arrivals, arrivals)) return;
    this.#nodes.set(name, changedNode(node, { arrivals }));
    this.#sortedNodes = undefined;
    this.#changed();
  }

  /** Takes any value, and keeps it if it is a version that is better founded than the one known. */
  learnVersion(text: unknown, from: KubernetesVersion['from']): void {
    const number = parseVersion(text);
    const version = number && betterVersion(this.#settings.version, { number, from });
    if (!version || version === this.#settings.version) return;
    this.#settings = { ...this.#settings, version };
    this.#changed();
  }

  setPast(past: Past): void {
    if (sameValue(this.#past, past)) return;
    this.#past = past;
    this.#changed();
  }

  setCoverage(kind: Kind, coverage: Coverage): void {
    if (sameValue(this.#coverage.get(kind), coverage)) return;
    this.#coverage.set(kind, coverage);
    this.#changed();
  }

  /** The current revision. It never changes, whatever happens to the cluster afterwards. */
  view(): View {
    const now = this.#options.now();
    if (this.#view && Math.abs(now - this.#view.now) < NOW_GRAIN_MS) return this.#view;
    const nodesByName = this.#nodes.freeze();
    this.#sortedNodes ??= [...nodesByName.values()].toSorted((a, b) => compareText(a.name, b.name));
    this.#view = new View({
      revision: this.#revision,
      now,
      settings: this.#settings,
      coverage: new Map(this.#coverage),
      nodes: this.#sortedNodes,
      nodesByName,
      controllers: this.#controllers.freeze(),
      objects: new Map([...this.#objects].map(([kind, table]) => [kind, table.freeze()])),
      pods: this.#pods.freeze(),
      podCount: this.#pods.size,
      past: this.#past,
      failedPods: this.#failed.freeze(),
    });
    return this.#view;
  }
}
