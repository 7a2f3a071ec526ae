import { compareText } from '../../base/compare.ts';
import { NONE } from '../../base/intern.ts';
import type { View } from '../../cluster/view.ts';
import { changedPod } from '../../model/layout.ts';
import type { Node, Pod } from '../../model/records.ts';
import { reasonOf, type Blocker, type Rejection } from './blocker.ts';
import type { Filter, NodeTest } from './filter.ts';
import { nominatedAhead } from './nominated.ts';
import { FILTERS } from './plugins/index.ts';

interface Step {
  readonly filter: Filter;
  readonly test: NodeTest;
}

const NARROWED_OUT = "node(s) didn't satisfy plugin(s) [NodeAffinity]";

/** The scheduler's filters, prepared for one pod on one view. Nodes are tested only as they are asked about. */
export class Judgement {
  readonly pod: Pod;
  /** The view without the pod itself. */
  readonly view: View;
  /** In the scheduler's order. It reports only the first, and looks at no node. */
  readonly rejections: readonly Rejection[];
  /** What could not be judged, and why. */
  readonly notChecked: readonly string[];
  readonly #steps: Step[] = [];
  readonly #onlyNodes: ReadonlySet<string> | undefined;
  readonly #nominated: ReadonlyMap<string, readonly Pod[]>;
  readonly #crowded = new Map<string, Judgement>();
  #feasible: readonly Node[] | undefined;

  constructor(view: View, pod: Pod, nominated: ReadonlyMap<string, readonly Pod[]>, filters = FILTERS) {
    const rejections: Rejection[] = [];
    const notChecked = new Set<string>();
    for (const filter of filters) {
      const prepared = filter.prepare(pod, view);
      if (prepared.test) this.#steps.push({ filter, test: prepared.test });
      if (prepared.rejection) rejections.push({ filter: filter.name, ...prepared.rejection });
      if (prepared.onlyNodes) this.#onlyNodes = prepared.onlyNodes;
      for (const gap of prepared.notChecked ?? NONE) notChecked.add(gap);
    }
    this.pod = pod;
    this.view = view;
    this.rejections = rejections;
    this.notChecked = [...notChecked];
    this.#nominated = nominated;
  }

  /** A node has to pass both with and without the pods that are nominated to it. */
  #withNominated(node: Node): Judgement | undefined {
    const ahead = this.#nominated.size > 0 ? this.#nominated.get(node.name) : undefined;
    if (!ahead) return undefined;
    let crowded = this.#crowded.get(node.name);
    if (!crowded) {
      const addPods = ahead.map((other) => changedPod(other, { nodeName: node.name }));
      // A filter that found nothing to test without them is not asked again.
      const filters = this.#steps.map(({ filter }) => filter);
      crowded = new Judgement(this.view.with({ addPods }), this.pod, new Map(), filters);
      this.#crowded.set(node.name, crowded);
    }
    return crowded;
  }

  #firstFailure(node: Node): Step | undefined {
    const crowded = this.#withNominated(node);
    const failed = crowded && crowded.#firstFailure(node);
    if (failed) return failed;
    for (const step of this.#steps) if (step.test(node)) return step;
    return undefined;
  }

  fits(node: Node): boolean {
    return this.rejections.length === 0 && !this.#firstFailure(node);
  }

  /** Every blocker on the node, in the scheduler's order. Rejections are not among them. */
  blockers(node: Node): readonly Blocker[] {
    const crowded = this.#withNominated(node)?.blockers(node);
    if (crowded?.length) return crowded;
    let all: readonly Blocker[] = NONE;
    for (const { test } of this.#steps) {
      const found = test(node);
      if (found) all = all.length === 0 ? found : [...all, ...found];
    }
    return all;
  }

  /** The blockers of the first filter that fails, which is where the scheduler stops. */
  firstBlockers(node: Node): readonly Blocker[] {
    const crowded = this.#withNominated(node)?.firstBlockers(node);
    if (crowded?.length) return crowded;
    for (const { test } of this.#steps) {
      const found = test(node);
      if (found) return found;
    }
    return NONE;
  }

  /** Sorted by name. */
  get feasibleNodes(): readonly Node[] {
    return (this.#feasible ??= this.view.nodes.filter((node) => this.fits(node)));
  }

  /** The reasons that the scheduler counts for a node. */
  #reasons(node: Node): readonly string[] {
    // The pod's own nominated node is tried before the nodes are narrowed by name.
    if (this.#onlyNodes && !this.#onlyNodes.has(node.name) && node.name !== this.pod.nominatedNodeName)
      return [NARROWED_OUT];
    const step = this.#firstFailure(node);
    const blockers = step?.test(node) ?? NONE;
    if (blockers.length > 1 && step?.filter.reportsAll) return [...new Set(blockers.map(reasonOf))];
    return blockers[0] ? [reasonOf(blockers[0])] : NONE;
  }

  /** As kube-scheduler 1.34.3 words it, without the preemption tail. Null when a node fits, or there is none. */
  get message(): string | null {
    const { nodes } = this.view;
    return nodes.length === 0 || this.feasibleNodes.length > 0 ? null : this.refusal(nodes);
  }

  /** `message`, where no node fits. A sample stands for as many nodes as its weight, which must fail as it does. */
  refusal(samples: readonly Node[], weights?: ReadonlyMap<Node, number>): string {
    const { nodes } = this.view;
    const counts = new Map<string, number>();
    if (this.rejections.length === 0) {
      for (const node of samples) {
        const weight = weights?.get(node) ?? 1;
        for (const reason of this.#reasons(node)) counts.set(reason, (counts.get(reason) ?? 0) + weight);
      }
    }
    const tally = [...counts].map(([reason, count]) => `${count} ${reason}`).toSorted(compareText);
    return `0/${nodes.length} nodes are available: ${this.rejections[0]?.message ?? tally.join(', ')}.`;
  }
}

/**
 * Where could this pod go? It need not be in the view. One that is bound there is judged as if it were taken
 * off its node; in a pod that is not in the view, `nodeName` is a demand for that node.
 */
export function judge(view: View, pod: Pod): Judgement {
  const isPlaced = pod.nodeName !== undefined && view.podsOn(pod.nodeName).includes(pod);
  const rest = isPlaced ? view.with({ removePods: [pod] }) : view;
  const unplaced = isPlaced ? changedPod(pod, { nodeName: undefined, resize: undefined }) : pod;
  return new Judgement(rest, unplaced, nominatedAhead(view, pod));
}
