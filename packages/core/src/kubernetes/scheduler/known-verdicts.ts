import { memoize } from '../../base/memoize.ts';
import { nodeIndexes } from '../../cluster/node-places.ts';
import type { View } from '../../cluster/view.ts';
import type { Node, Pod } from '../../model/records.ts';
import { nodeInfoOf, type NodeInfo } from './node-info.ts';
import type { Filter, Prepared } from './plugin.ts';
import { ByPodFields } from './pod-fields.ts';

export interface PreparedFilter {
  readonly filter: Filter;
  readonly test: NonNullable<Prepared['test']>;
}

const PASSES = 1;
const FAILS = 2;
/** Each holds a byte for each node. */
const MOST_TABLES = 512;

const indexesAmong = memoize((indexes: ReadonlyMap<string, number>) =>
  memoize((some: readonly Node[]) => some.map(({ name }) => indexes.get(name) ?? 0)),
);

/**
 * What the filters have said of one view's nodes. Each fix of each pod asks about the same thousands of nodes, and
 * differs from the last in what one or two filters read.
 */
class KnownVerdicts {
  readonly #view: View;
  readonly #indexes: ReadonlyMap<string, number>;
  /** By a node's index. */
  #infos: (NodeInfo | undefined)[] | undefined;
  readonly #tables = new Map<Filter, ByPodFields<Uint8Array>>();
  #size = 0;

  constructor(view: View) {
    this.#view = view;
    this.#indexes = nodeIndexes(view.nodes);
  }

  #infoAt(index: number): NodeInfo {
    const { nodes } = this.#view;
    this.#infos ??= nodes.map(() => undefined);
    return (this.#infos[index] ??= nodeInfoOf(this.#view, nodes[index] as Node));
  }

  /** It need not be one of the view's. */
  infoOf(node: Node): NodeInfo {
    const index = this.#indexes.get(node.name) ?? 0;
    return this.#view.nodes[index] === node ? this.#infoAt(index) : nodeInfoOf(this.#view, node);
  }

  /** By a node's index. */
  #tableFor(filter: Filter, pod: Pod): Uint8Array {
    if (this.#size >= MOST_TABLES) {
      this.#tables.clear();
      this.#size = 0;
    }
    const tables = this.#tables.get(filter) ?? new ByPodFields<Uint8Array>(filter.reads.pod);
    this.#tables.set(filter, tables);
    const slot = tables.slotOf(pod);
    if (!slot.value) this.#size++;
    return (slot.value ??= new Uint8Array(this.#view.nodes.length));
  }

  #passing(indexes: readonly number[], table: Uint8Array, test: PreparedFilter['test']): number[] {
    const passing: number[] = [];
    for (const index of indexes) {
      const verdict = (table[index] ||= test(this.#infoAt(index)) ? FAILS : PASSES);
      if (verdict === PASSES) passing.push(index);
    }
    return passing;
  }

  /** Those of the view's nodes that pass these filters, which were prepared for this pod. */
  passing(some: readonly Node[], pod: Pod, filters: readonly PreparedFilter[]): Node[] {
    const { nodes } = this.#view;
    let indexes = indexesAmong(this.#indexes)(some);
    for (const { filter, test } of filters)
      if (indexes.length > 0) indexes = this.#passing(indexes, this.#tableFor(filter, pod), test);
    return indexes.map((index) => nodes[index] as Node);
  }
}

export function knownVerdicts(view: View): KnownVerdicts {
  return new KnownVerdicts(view);
}
