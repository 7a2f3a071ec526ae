import { NONE } from '../../base/intern.ts';
import { memoize } from '../../base/memoize.ts';
import type { Random } from '../../base/random.ts';
import { sameItems } from '../../base/same-value.ts';
import type { Draft } from '../../cluster/view.ts';
import { changedPod } from '../../model/layout.ts';
import type { Node, Plain, Pod } from '../../model/records.ts';
import type { Gap } from './gap.ts';
import { nodeInfoOf, ScoredNodes, type NodeInfo } from './node-info.ts';
import type { Scorer } from './plugin.ts';
import { FILTERS, SCORES } from './plugins/index.ts';
import { allValuesOf } from './pod-fields.ts';
import { CandidateSearch } from './preemption/candidate-search.ts';
import { mayPreempt } from './preemption/preemption.ts';
import { nodesToFind, searchOrder, type SearchOrder } from './sampling.ts';
import { StateCache, type Follower, type LoggedChange } from './state-cache.ts';
import { Misses, OCCUPIED, PASSES, verdictOf, Verdicts } from './verdicts.ts';

export type Decision =
  /** `pod` is the record that is now in the draft, Running on that node. */
  | { readonly type: 'bound'; readonly node: string; readonly pod: Pod }
  /** Nothing has changed yet. Once the victims are removed, the pod fits that node. */
  | { readonly type: 'preempts'; readonly node: string; readonly victims: readonly Pod[] }
  | { readonly type: 'unschedulable' };

export interface SchedulerOptions {
  /** The nodes that the pod may be given. Pods that choose nodes alike get the same array. */
  readonly candidates: (nodes: readonly Node[], pod: Pod) => readonly Node[];
  /** What the budget allows by now, which its status does not show. */
  readonly disruptionsAllowed: (budget: Plain<'PodDisruptionBudget'>) => number;
  /** Decides among victims that the scheduler cannot tell apart. */
  readonly luckOf?: (pod: Pod) => number;
}

interface Weighted extends Follower {
  readonly scorer: Scorer | undefined;
  readonly weight: number;
}

function weighted(scorer: Scorer | undefined, weight: number): Weighted {
  const update = scorer?.update;
  const follow = (change: LoggedChange): boolean => {
    update?.(change);
    return true;
  };
  return { scorer, weight, follow: update && follow };
}

const UNSCHEDULABLE: Decision = { type: 'unschedulable' };

/** Where some of the nodes come in the search order, rising. */
const placesAmong = memoize(({ places }: SearchOrder) =>
  memoize((nodes: readonly Node[]) =>
    new Int32Array(nodes.map(({ name }) => places.get(name) ?? 0)).toSorted(),
  ),
);

/** Where the first of the rising numbers that is at least `least` is. */
function firstFrom(rising: Int32Array, least: number): number {
  let [low, high] = [0, rising.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((rising[middle] ?? 0) < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Places pods one after another on a draft. While it is in use, the draft's nodes stay as they are, and its pods
 * change only through it. The draft holds no unbound pod.
 */
export class Scheduler {
  /** What could not be judged for the pods that were bound. */
  readonly notChecked = new Set<Gap>();
  readonly #draft: Draft;
  readonly #random: Random;
  readonly #options: SchedulerOptions;
  readonly #order: SearchOrder;
  /** By place: the node's index in the draft. */
  readonly #indexes: Int32Array;
  readonly #scored: ScoredNodes;
  /** By place. Made when a node is first looked at, and again after its pods change. */
  readonly #infos: (NodeInfo | undefined)[];
  /** Prepared states catch up from here when they are next used. */
  readonly #log: LoggedChange[] = [];
  readonly #filters: readonly StateCache<Verdicts>[];
  readonly #scores: readonly StateCache<Weighted>[];
  readonly #preemption: CandidateSearch;
  readonly #column: Float64Array;
  readonly #totals: Float64Array;
  readonly #misses = new Misses();
  /** A priority that no pod on these nodes was below, when they were looked at. */
  readonly #noneBelow = new Map<Int32Array, number>();
  #lowestAdded = Infinity;
  /** The fields of the latest pod. It stays one array for as long as the pods agree on them. */
  #likeness: readonly unknown[] = NONE;
  /** Each search begins where the last one stopped. */
  #nextPlace: number;

  constructor(draft: Draft, random: Random, options: SchedulerOptions) {
    const { length } = draft.nodes;
    this.#draft = draft;
    this.#random = random;
    this.#options = options;
    this.#order = searchOrder(draft.nodes);
    this.#indexes = this.#order.indexes;
    this.#scored = new ScoredNodes(draft);
    this.#infos = draft.nodes.map(() => undefined);
    this.#filters = FILTERS.map(({ filter }) => {
      const isNodeOnly = filter.reads.nodeOnly !== undefined;
      const prepare = (pod: Pod): Verdicts => new Verdicts(filter.prepare(pod, draft), isNodeOnly, length);
      return new StateCache(draft, this.#log, filter.reads, prepare);
    });
    this.#scores = SCORES.map(
      ({ score }) =>
        new StateCache(draft, this.#log, score.reads, (pod) =>
          weighted(score.prepare(pod, draft), score.weight),
        ),
    );
    this.#preemption = new CandidateSearch(draft, random, options.disruptionsAllowed, options.luckOf);
    this.#column = new Float64Array(nodesToFind(length));
    this.#totals = new Float64Array(nodesToFind(length));
    this.#nextPlace = Math.floor(random() * length);
  }

  #nodeAt(place: number): Node {
    return this.#draft.nodes[this.#indexes[place] ?? 0] as Node;
  }

  #infoAt(place: number): NodeInfo {
    let info = this.#infos[place];
    if (info) return info;
    this.#infos[place] = info = nodeInfoOf(this.#draft, this.#nodeAt(place));
    this.#scored.set(this.#indexes[place] ?? 0, info);
    return info;
  }

  #fits(filters: readonly Verdicts[], place: number): boolean {
    for (const filter of filters) if (filter.hasRefused(place)) return false;
    return verdictOf(filters, this.#infoAt(place), place) === PASSES;
  }

  /** The indexes of the first nodes that fit, as many as the scheduler scores. */
  #feasible(pod: Pod, filters: readonly Verdicts[], places: Int32Array): number[] {
    const nominated = this.#placeOf(pod.nominatedNodeName);
    if (nominated >= 0 && places.includes(nominated) && this.#fits(filters, nominated))
      return [this.#indexes[nominated] ?? 0];
    const feasible: number[] = [];
    let at = firstFrom(places, this.#nextPlace);
    for (let step = 0; step < places.length; step++) {
      if (at === places.length) at = 0;
      const place = places[at++] ?? 0;
      if (!this.#fits(filters, place) || feasible.push(this.#indexes[place] ?? 0) < this.#totals.length)
        continue;
      this.#nextPlace = place + 1;
      break;
    }
    return feasible;
  }

  /** Whether one of these nodes has a pod of lower priority. */
  #hasLower(places: Int32Array, priority: number): boolean {
    if (Math.min(this.#noneBelow.get(places) ?? -Infinity, this.#lowestAdded) >= priority) return false;
    if (places.some((place) => this.#infoAt(place).load.lowestPriority < priority)) return true;
    this.#noneBelow.set(places, priority);
    return false;
  }

  #preempt(pod: Pod, filters: readonly Verdicts[], places: Int32Array): Decision {
    if (!mayPreempt(pod) || !this.#hasLower(places, pod.spec.priority)) return UNSCHEDULABLE;
    const occupied: NodeInfo[] = [];
    for (const place of places) {
      const info = this.#infoAt(place);
      if (verdictOf(filters, info, place) === OCCUPIED) occupied.push(info);
    }
    const chosen = this.#preemption.choose(pod, filters, occupied);
    return chosen ? { type: 'preempts', node: chosen.node.name, victims: chosen.victims } : UNSCHEDULABLE;
  }

  /** Chance decides among the nodes with the highest score. */
  #best(pod: Pod, feasible: readonly number[]): number | undefined {
    if (feasible.length < 2) return feasible[0];
    const [column, totals] = [this.#column, this.#totals.fill(0, 0, feasible.length)];
    this.#scored.indexes = feasible;
    for (const cache of this.#scores) {
      const { scorer, weight } = cache.get(pod, this.#likeness);
      if (!scorer) continue;
      scorer.score(this.#scored, column);
      for (let index = 0; index < feasible.length; index++)
        totals[index] = (totals[index] ?? 0) + weight * (column[index] ?? 0);
    }
    let highest = 0;
    for (let index = 0; index < feasible.length; index++) highest = Math.max(highest, totals[index] ?? 0);
    const tied = feasible.filter((_, index) => totals[index] === highest);
    return tied[Math.floor(this.#random() * tied.length)];
  }

  #bind(pod: Pod, node: Node, filters: readonly Verdicts[]): Decision {
    const bound = changedPod(pod, {
      nodeName: node.name,
      phase: 'Running',
      started: undefined,
      nominatedNodeName: undefined,
      unscheduled: undefined,
    });
    const objects: Plain[] = [];
    for (const { state } of filters) {
      for (const gap of state.notChecked ?? NONE) this.notChecked.add(gap);
      for (const gap of state.caveats?.(node).gaps ?? NONE) this.notChecked.add(gap);
      if (state.reserve) objects.push(...state.reserve(node, bound));
    }
    if (objects.length > 0) this.#draft.apply({ objects });
    this.add([bound]);
    return { type: 'bound', node: node.name, pod: bound };
  }

  /** The pod is not in the draft. Its nominated node is tried first, and it keeps its `ready` when it is bound. */
  schedule(pod: Pod): Decision {
    const values = allValuesOf(pod, this.#draft);
    if (!sameItems(values, this.#likeness)) this.#likeness = values;
    const all = this.#filters.map((cache) => cache.get(pod, this.#likeness));
    if (all.some(({ state }) => state.rejection)) return UNSCHEDULABLE;
    const filters = all.filter(({ state }) => state.test);
    const places = placesAmong(this.#order)(this.#options.candidates(this.#draft.nodes, pod));
    const { nodes } = this.#draft;
    const feasible = this.#misses.has(filters, places) ? NONE : this.#feasible(pod, filters, places);
    if (feasible.length === 0) this.#misses.add(filters, places);
    for (const { caveats } of filters.map(({ state }) => state))
      if (caveats && feasible.some((index) => caveats(nodes[index] as Node).error)) return UNSCHEDULABLE;
    const best = nodes[this.#best(pod, feasible) ?? -1];
    return best ? this.#bind(pod, best, all) : this.#preempt(pod, filters, places);
  }

  /** -1 for no node. */
  #placeOf(nodeName: string | undefined): number {
    return nodeName === undefined ? -1 : (this.#order.places.get(nodeName) ?? -1);
  }

  #record(pods: readonly Pod[], count: 1 | -1): void {
    for (const pod of pods) {
      const place = this.#placeOf(pod.nodeName);
      if (place < 0) continue;
      this.#infos[place] = undefined;
      this.#log.push({ pod, node: this.#nodeAt(place), count, isDryRun: false, place });
    }
  }

  /** Pods that name their node, and so pass the scheduler by. */
  add(pods: readonly Pod[]): void {
    this.#draft.apply({ addPods: pods });
    this.#record(pods, 1);
    for (const { spec } of pods) this.#lowestAdded = Math.min(this.#lowestAdded, spec.priority);
  }

  /** Bound pods of the draft. */
  remove(pods: readonly Pod[]): void {
    this.#draft.apply({ removePods: pods });
    this.#record(pods, -1);
    this.#misses.clear();
  }
}
