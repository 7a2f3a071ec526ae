import { memoize } from '../../base/memoize.ts';
import type { Load } from '../../cluster/node-load.ts';
import { beforeEdits, nodeIndexes } from '../../cluster/node-places.ts';
import { isSidecar, scoredWithoutSidecars } from '../../cluster/projection/pod-requests.ts';
import type { View } from '../../cluster/view.ts';
import type { Node, Pod, PodSpec } from '../../model/records.ts';
import { releaseOf } from '../releases.ts';

/** A node with the pods that are taken to be on it. In a dry run, those differ from the view's. */
export interface NodeInfo {
  readonly node: Node;
  readonly pods: readonly Pod[];
  readonly load: Load;
}

export function nodeInfoOf(view: View, node: Node): NodeInfo {
  return { node, pods: view.podsOn(node.name), load: view.loadOn(node.name) };
}

/** Where one of the view's nodes is in `view.nodes`. */
export function indexOfNode(view: View, node: Node): number {
  return nodeIndexes(view.nodes).get(node.name) ?? 0;
}

/** How much less than its `scoredRequests` a pod counts as, where sidecars are not scored as running. */
const sidecarShareOf = memoize(({ fields, scoredRequests: scored }: PodSpec) => {
  const { cpu = 0, memory = 0 } = fields.initContainers?.some(isSidecar)
    ? scoredWithoutSidecars(fields)
    : scored;
  return { cpu: (scored.cpu ?? 0) - cpu, memory: (scored.memory ?? 0) - memory };
});

/** The nodes that a score compares. Scores run millions of times, so they read arrays by a node's index. */
export class ScoredNodes {
  /** The feasible nodes, as indexes of `view.nodes`. */
  indexes: readonly number[] = [];
  readonly cpuSize: Float64Array;
  readonly memorySize: Float64Array;
  readonly cpu: Float64Array;
  readonly memory: Float64Array;
  readonly scoredCpu: Float64Array;
  readonly scoredMemory: Float64Array;
  readonly #scoresSidecars: boolean;

  constructor(view: View) {
    const { nodes } = view;
    this.#scoresSidecars = releaseOf(view).scoresSidecarsAsRunning;
    const column = (): Float64Array => new Float64Array(nodes.length);
    [this.cpuSize, this.memorySize] = [column(), column()];
    [this.cpu, this.memory] = [column(), column()];
    [this.scoredCpu, this.scoredMemory] = [column(), column()];
  }

  set(index: number, { node, pods, load }: NodeInfo): void {
    this.cpuSize[index] = node.allocatable?.cpu ?? 0;
    this.memorySize[index] = node.allocatable?.memory ?? 0;
    this.cpu[index] = load.requests.cpu ?? 0;
    this.memory[index] = load.requests.memory ?? 0;
    let { scoredCpu, scoredMemory } = load;
    if (!this.#scoresSidecars) {
      for (const { spec } of pods) {
        const { cpu, memory } = sidecarShareOf(spec);
        scoredCpu -= cpu;
        scoredMemory -= memory;
      }
    }
    this.scoredCpu[index] = scoredCpu;
    this.scoredMemory[index] = scoredMemory;
  }
}

export interface Domains {
  /** By a node's index: a number for its value of the label, from 1 up, or 0 where it has none. */
  readonly ofNode: Int32Array;
  readonly numbers: ReadonlyMap<string, number>;
}

const domainsByKey = memoize((_nodes: readonly Node[]) => new Map<string, Domains>());

export function domainsOf(view: View, key: string): Domains {
  const nodes = beforeEdits(view.nodes);
  let domains = domainsByKey(nodes).get(key);
  if (domains) return domains;
  const numbers = new Map<string, number>();
  const ofNode = Int32Array.from(nodes, ({ labels: { [key]: value } }) =>
    value === undefined ? 0 : (numbers.get(value) ?? numbers.set(value, numbers.size + 1).size),
  );
  domainsByKey(nodes).set(key, (domains = { ofNode, numbers }));
  return domains;
}
