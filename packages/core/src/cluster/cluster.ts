import { compareText } from '../base/compare.ts';
import { sameValue } from '../base/same-value.ts';
import { isControllerKind, type Kind } from '../model/kinds.ts';
import { changedNode } from '../model/layout.ts';
import { nameKey, refKey, type ObjectRef } from '../model/object.ts';
import {
  isController,
  type ClusterRecord,
  type Controller,
  type Node,
  type Plain,
  type PlainKind,
} from '../model/records.ts';
import { taintId } from '../model/taints/identity.ts';
import type { Coverage } from './coverage.ts';
import { PodStore } from './pod-store.ts';
import type { Projection } from './projection/project.ts';
import { Table } from './table.ts';
import { View, type ViewSettings } from './view.ts';

export interface ClusterOptions extends Partial<ViewSettings> {
  /** Milliseconds since the epoch. */
  readonly now: () => number;
  /** Called at each new revision. */
  readonly onChange?: () => void;
}

/** A view is made again once its `now` is this old, so that ages move on in a quiet cluster. */
const NOW_GRAIN_MS = 10_000;

/** The current state of a cluster. Sources change it; questions see it only through views. */
export class Cluster {
  readonly #options: ClusterOptions;
  readonly #settings: ViewSettings;
  readonly #nodes = new Table<Node>();
  readonly #controllers = new Table<Controller>();
  readonly #objects = new Map<PlainKind, Table<Plain>>();
  readonly #pods = new PodStore();
  readonly #coverage = new Map<Kind, Coverage>();
  #sortedNodes: readonly Node[] | undefined;
  #revision = 0;
  #view: View | undefined;

  constructor(options: ClusterOptions) {
    this.#options = options;
    this.#settings = { source: options.source ?? 'files', poolLabels: options.poolLabels ?? [] };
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
    if (projection.type === 'record') this.put(projection.record);
    else if (projection.type === 'finished') this.remove(projection.ref);
    if ('more' in projection) for (const record of projection.more ?? []) this.put(record);
  }

  /** Adds or replaces a record. One that equals the record it replaces causes no new revision. */
  put(record: ClusterRecord): void {
    if (isController(record)) {
      if (sameValue(this.#controllers.current.get(refKey(record)), record)) return;
      this.#controllers.set(refKey(record), record);
    } else if (record.kind === 'Pod') {
      if (sameValue(this.#pods.get(record.namespace, record.name), record)) return;
      this.#pods.set(record);
    } else if (record.kind === 'Node') {
      const former = this.#nodes.current.get(record.name);
      const node = changedNode(
        this.#settings.source === 'live' ? this.#withTaintsSeen(record, former) : record,
      );
      if (sameValue(former, node)) return;
      this.#nodes.set(node.name, node);
      this.#sortedNodes = undefined;
    } else {
      const table = this.#objects.get(record.kind) ?? new Table();
      const key = nameKey(record.namespace, record.name);
      if (sameValue(table.current.get(key), record)) return;
      table.set(key, record);
      this.#objects.set(record.kind, table);
    }
    this.#changed();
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
    if (ref.kind === 'Pod') return this.#pods.delete(ref.namespace, ref.name);
    if (ref.kind === 'Node') {
      this.#sortedNodes = undefined;
      return this.#nodes.delete(ref.name);
    }
    const table = this.#objects.get(ref.kind as PlainKind);
    return table?.delete(nameKey(ref.namespace, ref.name)) === true || this.#controllers.delete(refKey(ref));
  }

  /** The records of one kind as they are now. */
  records(kind: Kind): ClusterRecord[] {
    if (kind === 'Pod') return [...this.#pods.values()];
    if (kind === 'Node') return [...this.#nodes.current.values()];
    if (isControllerKind(kind))
      return [...this.#controllers.current.values()].filter((each) => each.kind === kind);
    return [...(this.#objects.get(kind)?.current.values() ?? [])];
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
    });
    return this.#view;
  }
}
