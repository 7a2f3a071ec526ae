import { compareText } from '../../base/compare.ts';
import { NONE } from '../../base/intern.ts';
import { GrowingLoad, loadOf } from '../../cluster/node-load.ts';
import type { View } from '../../cluster/view.ts';
import { changedPod } from '../../model/layout.ts';
import type { Node, Pod } from '../../model/records.ts';
import { releaseOf } from '../releases.ts';
import { filterOf, type Blocker, type FilterName, type Rejection } from './blocker.ts';
import { addCount } from './counts.ts';
import { tell } from './dry-run.ts';
import type { Gap } from './gap.ts';
import { knownVerdicts } from './known-verdicts.ts';
import { likeliestErrors } from './likeliest-error.ts';
import { nominatedAhead } from './nominated.ts';
import type { NodeInfo } from './node-info.ts';
import type { Prepared } from './plugin.ts';
import { FILTERS, NODE_ONLY_FILTERS } from './plugins/index.ts';
import { valuesOf } from './pod-fields.ts';
import { reasonIn } from './wording.ts';

type Test = NonNullable<Prepared['test']>;

const NARROWED_OUT = "node(s) didn't satisfy plugin(s) [NodeAffinity]";
const REPORT_ALL = new Set(FILTERS.filter(({ filter }) => filter.reportsAll).map(({ name }) => name));
const NO_LOAD = loadOf(NONE);

function firstOf(tests: readonly Test[], info: NodeInfo): readonly Blocker[] | undefined {
  for (const test of tests) {
    const found = test(info);
    if (found) return found;
  }
  return undefined;
}

function allOf(tests: readonly Test[], info: NodeInfo): readonly Blocker[] | undefined {
  let all: readonly Blocker[] | undefined;
  for (const test of tests) {
    const found = test(info);
    if (found) all = all ? [...all, ...found] : found;
  }
  return all;
}

/** The scheduler's filters, prepared for one pod on one view. Nodes are tested only as they are asked about. */
export class Judgement {
  readonly pod: Pod;
  /** The view without the pod itself. */
  readonly view: View;
  /** In the scheduler's order. It reports only the first, and looks at no node. */
  readonly rejections: readonly Rejection[];
  /** What could not be judged. */
  readonly notChecked: readonly Gap[];
  readonly states: readonly Prepared[];
  readonly #tests: readonly Test[];
  readonly #nodeOnlyTests: readonly Test[];
  readonly #otherTests: readonly Test[];
  readonly #onlyNodes: ReadonlySet<string> | undefined;
  readonly #nominated: ReadonlyMap<string, readonly Pod[]>;
  readonly #known: ReturnType<typeof knownVerdicts>;
  #feasible: readonly Node[] | undefined;

  constructor(view: View, pod: Pod, nominated: ReadonlyMap<string, readonly Pod[]>) {
    const states: Prepared[] = [];
    const rejections: Rejection[] = [];
    const notChecked = new Set<Gap>();
    const [nodeOnlyTests, otherTests]: [Test[], Test[]] = [[], []];
    for (const { name, filter } of FILTERS) {
      const state = filter.prepare(pod, view);
      if (state.test)
        (states.length < NODE_ONLY_FILTERS.length ? nodeOnlyTests : otherTests).push(state.test);
      if (state.rejection) rejections.push({ filter: name, ...state.rejection });
      if (state.onlyNodes) this.#onlyNodes = state.onlyNodes;
      for (const gap of state.notChecked ?? NONE) notChecked.add(gap);
      states.push(state);
    }
    this.pod = pod;
    this.view = view;
    this.states = states;
    this.rejections = rejections;
    this.#nodeOnlyTests = nodeOnlyTests;
    this.#otherTests = otherTests;
    this.#tests = [...nodeOnlyTests, ...otherTests];
    this.#nominated = nominated;
    this.#known = view.memo(knownVerdicts);
    for (const [index, { name }] of FILTERS.entries()) {
      const caveats = states[index]?.caveats;
      if (!caveats) continue;
      const errors = new Map<Node, string>();
      for (const node of view.nodes) {
        if (!this.fits(node)) continue;
        const { gaps = NONE, error } = caveats(node);
        for (const gap of gaps) notChecked.add(gap);
        if (error !== undefined) errors.set(node, error);
      }
      const [message, ...otherMessages] = errors.size > 0 ? likeliestErrors(view.nodes, errors) : NONE;
      if (message !== undefined) rejections.push({ filter: name, type: 'error', message, otherMessages });
    }
    this.notChecked = [...notChecked];
  }

  /** A node has to pass both with and without the pods that are nominated to it. */
  #ask(find: typeof firstOf, tests: readonly Test[], info: NodeInfo): readonly Blocker[] {
    const ahead = this.#nominated.size > 0 ? this.#nominated.get(info.node.name) : undefined;
    if (!ahead) return find(tests, info) ?? NONE;
    const { node } = info;
    const coming = ahead.map((other) => changedPod(other, { nodeName: node.name }));
    const load = new GrowingLoad(info.load);
    for (const other of coming) load.add(other);
    tell(this.states, node, coming, 1);
    const found = find(tests, { node, pods: [...info.pods, ...coming], load });
    tell(this.states, node, coming, -1);
    return found ?? find(tests, info) ?? NONE;
  }

  /** On one view, two judgements in which these values are identical find the same blockers on every node. */
  get inputs(): readonly unknown[] {
    if (this.#nominated.size > 0 || this.pod.nominatedNodeName !== undefined) return [this];
    return FILTERS.flatMap(({ filter }, index) => {
      const { test, rejection, caveats } = this.states[index] ?? {};
      return (test ?? rejection ?? caveats) ? [filter, ...valuesOf(this.pod, filter.reads.pod)] : [];
    });
  }

  fits(node: Node): boolean {
    return this.rejections.length === 0 && this.firstBlockers(node).length === 0;
  }

  /** Those of the view's nodes that it `fits`. All of them are known to pass the filters in `passed`. */
  fitting(nodes: readonly Node[], passed: ReadonlySet<FilterName>): readonly Node[] {
    if (this.rejections.length > 0) return NONE;
    const filters = FILTERS.flatMap(({ name, filter }, index) => {
      const test = this.states[index]?.test;
      return test && !passed.has(name) ? [{ filter, test }] : [];
    });
    const passing = this.#known.passing(nodes, this.pod, filters);
    if (this.#nominated.size === 0) return passing;
    return passing.filter((node) => !this.#nominated.has(node.name) || this.fits(node));
  }

  /** Whether it has no blockers but its `nodeOnlyBlockers`. */
  hasRoom(node: Node): boolean {
    return this.fitsBeside(this.#known.infoOf(node));
  }

  /** Whether the filters that read a node's pods pass it with these, as in a dry run. */
  fitsBeside(info: NodeInfo): boolean {
    return this.#ask(firstOf, this.#otherTests, info).length === 0;
  }

  /** Every blocker on the node, in the scheduler's order. Rejections are not among them. */
  blockers(node: Node): readonly Blocker[] {
    return this.#ask(allOf, this.#tests, this.#known.infoOf(node));
  }

  /** Those of its blockers that no other pod has a part in. */
  nodeOnlyBlockers(node: Node): readonly Blocker[] {
    return allOf(this.#nodeOnlyTests, { node, pods: NONE, load: NO_LOAD }) ?? NONE;
  }

  /** The blockers of the first filter that fails, which is where the scheduler stops. */
  firstBlockers(node: Node): readonly Blocker[] {
    return (
      firstOf(this.#nodeOnlyTests, { node, pods: NONE, load: NO_LOAD }) ??
      this.#ask(firstOf, this.#otherTests, this.#known.infoOf(node))
    );
  }

  /** Sorted by name. */
  get feasibleNodes(): readonly Node[] {
    return (this.#feasible ??= this.view.nodes.filter((node) => this.fits(node)));
  }

  /** The reasons that the scheduler counts for a node. */
  #reasons(node: Node, blockers = this.firstBlockers(node)): readonly string[] {
    const release = releaseOf(this.view);
    // The pod's own nominated node is tried before the nodes are narrowed by name.
    if (this.#onlyNodes && !this.#onlyNodes.has(node.name) && node.name !== this.pod.nominatedNodeName)
      return release.countsNarrowedNodes ? [NARROWED_OUT] : NONE;
    if (blockers.length > 1 && blockers[0] && REPORT_ALL.has(filterOf(blockers[0])))
      return [...new Set(blockers.map((blocker) => reasonIn(release, blocker)))];
    return blockers[0] ? [reasonIn(release, blockers[0])] : NONE;
  }

  /** As the view's release words it, without the preemption tail. Null when a node fits, or there is none. */
  get message(): string | null {
    const { nodes } = this.view;
    return nodes.length === 0 || this.feasibleNodes.length > 0
      ? null
      : this.refusal([{ nodes, blockers: NONE }]);
  }

  /** `message`, where no node fits. The classes hold every node, each with its `nodeOnlyBlockers` or with none. */
  refusal(classes: readonly { nodes: readonly Node[]; blockers: readonly Blocker[] }[]): string {
    const { nodes } = this.view;
    if (this.rejections[0]?.type === 'error') return this.rejections[0].message;
    const counts = new Map<string, number>();
    const count = (reasons: readonly string[], weight: number): void => {
      for (const reason of reasons) addCount(counts, reason, weight);
    };
    for (const { nodes: alike, blockers } of this.rejections.length === 0 ? classes : NONE) {
      if (alike[0] && blockers[0]) count(this.#reasons(alike[0], [blockers[0]]), alike.length);
      else for (const node of alike) count(this.#reasons(node), 1);
    }
    const tally = [...counts].map(([reason, count]) => `${count} ${reason}`).toSorted(compareText);
    const reasons = this.rejections[0]?.message ?? tally.join(', ');
    return `0/${nodes.length} nodes are available:${reasons && ` ${reasons}.`}`;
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
