import type { View } from '../../cluster/view.ts';
import type { Node, Plain, PlainKind, Pod } from '../../model/records.ts';
import type { Blocker, FilterName, Rejection } from './blocker.ts';
import type { Gap } from './gap.ts';
import type { NodeInfo, ScoredNodes } from './node-info.ts';
import type { PodField } from './pod-fields.ts';

export type PluginName = FilterName | 'NodeResourcesBalancedAllocation' | 'ImageLocality';

/** All that a prepared state depends on. Every shortcut is derived from this, so leave nothing out. */
export interface Reads {
  /** Pods that agree on these share one prepared state. */
  readonly pod: readonly PodField[];
  /** A change to an object of these kinds ends the state. */
  readonly kinds?: readonly PlainKind[];
  /** Only for a filter that reads no other pod, and of a node just its taints, its cordon, and these. */
  readonly nodeOnly?: (pod: Pod) => {
    readonly labelKeys?: readonly string[];
    readonly names?: readonly string[];
  };
}

/** One pod that comes to a node, or leaves it. */
export interface PodChange {
  readonly pod: Pod;
  readonly node: Node;
  readonly count: 1 | -1;
  /** A victim of preemption or a nominated pod, which is soon put back as it was. */
  readonly isDryRun: boolean;
}

/** What a change can do to verdicts. One that both opens and closes nodes `opens`. */
export type Effect = 'none' | 'closes' | 'opens';

export interface Prepared {
  /**
   * Every blocker on the node, the scheduler's own first, or undefined when the node passes. Absent when the filter
   * has nothing to say of this pod. A pod's arrival never lets it pass, except through `update`.
   */
  readonly test?: (info: NodeInfo) => readonly Blocker[] | undefined;
  /** For a state that holds pods of other nodes than the one tested. With no `test`, any effect ends the state. */
  readonly update?: (change: PodChange) => Effect;
  readonly rejection?: Omit<Rejection, 'filter'>;
  /** The only nodes that the scheduler looks at. */
  readonly onlyNodes?: ReadonlySet<string>;
  /** Input that could not be read. It rules out no node. */
  readonly notChecked?: readonly Gap[];
  /** Of a node that passes `test`: what could not be judged there, or the error that ends the scheduler's attempt. */
  readonly caveats?: (node: Node) => { readonly gaps?: readonly Gap[]; readonly error?: string };
  /** The objects as they are once the pod is bound here, so that no other pod gets what it took. */
  readonly reserve?: (node: Node, bound: Pod) => readonly Plain[];
}

export interface Filter {
  readonly reads: Reads;
  /** Whether the scheduler's message counts all of a node's reasons from this filter, and not just the first. */
  readonly reportsAll?: true;
  prepare(pod: Pod, view: View): Prepared;
}

export const MAX_SCORE = 100;

export interface Scorer {
  /** Writes each feasible node's score, from 0 to `MAX_SCORE`, in their order. */
  readonly score: (nodes: ScoredNodes, scores: Float64Array) => void;
  readonly update?: (change: PodChange) => void;
}

export interface Score {
  readonly reads: Reads;
  readonly weight: number;
  /** Undefined when the plugin has nothing to say of this pod. */
  prepare(pod: Pod, view: View): Scorer | undefined;
}

/** One of the scheduler's plugins. Each part prepares once for a pod, then looks at many nodes. */
export type Plugin =
  | { readonly name: FilterName; readonly filter: Filter; readonly score?: Score }
  | { readonly name: PluginName; readonly filter?: undefined; readonly score: Score };

export function unlessEmpty(blockers: readonly Blocker[]): readonly Blocker[] | undefined {
  return blockers.length > 0 ? blockers : undefined;
}

/** Scores each node by a number that depends on the node alone, as a share of the highest, rounded down. */
export function shareScorer({ nodes }: View, numberOf: (node: Node) => number): Scorer {
  const known = new Int32Array(nodes.length).fill(-1);
  return {
    score({ indexes }, scores) {
      let [highest, at] = [0, 0];
      for (const index of indexes) {
        let number = known[index] ?? 0;
        if (number < 0) known[index] = number = numberOf(nodes[index] as Node);
        scores[at++] = number;
        if (number > highest) highest = number;
      }
      if (highest > 0) while (at--) scores[at] = Math.floor((MAX_SCORE * (scores[at] ?? 0)) / highest);
    },
  };
}

export function strongest(a: Effect, b: Effect): Effect {
  return a === 'opens' || b === 'none' ? a : b;
}
