import { groupsOf } from '../base/grouping.ts';
import { memoize } from '../base/memoize.ts';
import type { Question } from '../base/question.ts';
import type { View } from '../cluster/view.ts';
import { podClassesOf } from '../kubernetes/scheduler/pod-classes.ts';
import { changedNode, changedPod } from '../model/layout.ts';
import type { Node, Pod } from '../model/records.ts';
import { poolVerdicts, type NewNode } from '../providers/autoscalers/new-node.ts';
import { tieToNode } from '../providers/autoscalers/pool-requirements.ts';
import type { Model, PoolVerdict, Supply } from '../providers/autoscalers/verdict.ts';
import { isFargatePod } from '../providers/platforms/fargate.ts';
import { nextNodeLike } from '../providers/pools/next-node.ts';
import { ordersFor } from './node-models.ts';
import { play, queueOf, type Outcome } from './play.ts';
import { poolsView } from './pools-view.ts';
import type { Replica } from './run.ts';
import { startOf, type Start } from './scenario.ts';

/** What becomes of a run once the autoscalers have added their nodes. */
export interface Growth {
  readonly nodes: readonly { readonly pool: string; readonly count: number }[];
  /** The scenario, played again with those nodes. */
  readonly outcome: Outcome;
  /** Why the pools do not help this pod, which has no node in that outcome. Undefined where they still may. */
  readonly refusalOf: (pod: Pod) => NewNode | undefined;
}

/** Each round adds the least that could do, and plays the scenario again. */
const MOST_ROUNDS = 8;
/** How many placements all rounds together may cost, beyond the first two. */
const EFFORT = 20_000;

/** One pool's limits, as its new nodes use them up. */
class Stock {
  readonly verdict: PoolVerdict;
  count = 0;
  readonly #left: Map<string, number>;

  constructor(verdict: PoolVerdict, { left }: Supply) {
    this.verdict = verdict;
    this.#left = new Map(Object.entries(left));
  }

  /** The model, or a smaller one that stays within the limits. */
  within({ node, capacity }: Model, canShrink: boolean): Model | undefined {
    const [size, allocatable] = [{ ...capacity }, { ...node.allocatable }];
    let isWhole = true;
    for (const [resource, left] of this.#left) {
      const excess = (resource === 'nodes' ? 1 : (capacity[resource] ?? 0)) - left;
      if (excess <= 0) continue;
      allocatable[resource] = (allocatable[resource] ?? 0) - excess;
      if (!canShrink || allocatable[resource] <= 0) return undefined;
      size[resource] = left;
      isWhole = false;
    }
    return { node: isWhole ? node : changedNode(node, { allocatable }), capacity: size };
  }

  take({ capacity }: Model): void {
    this.count++;
    for (const [resource, left] of this.#left)
      this.#left.set(resource, left - (resource === 'nodes' ? 1 : (capacity[resource] ?? 0)));
  }
}

interface Offered {
  readonly stock: Stock;
  readonly model: Model;
  readonly canShrink: boolean;
}

/** What the pools offer to each pod. Equal models are one object, so that pods share their nodes. */
class Market {
  readonly stocks = new Map<string, Stock>();
  readonly byNode = new Map<Node, Offered>();
  readonly #byShape = new Map<string, Offered>();
  readonly #view: View;

  constructor(view: View) {
    this.#view = view;
  }

  readonly offersFor = memoize((pod: Pod): Offered[] => {
    const unbound = changedPod(pod, { nodeName: undefined, phase: undefined });
    if (isFargatePod(pod) || tieToNode(this.#view, unbound)) return [];
    return poolVerdicts(this.#view, unbound).flatMap((verdict) => {
      const supply = verdict.supply?.();
      if (!supply) return [];
      const stock = this.stocks.get(verdict.title) ?? new Stock(verdict, supply);
      this.stocks.set(verdict.title, stock);
      return supply.models.map((model) => this.#intern(stock, model, supply.canShrink));
    });
  });

  #intern(stock: Stock, { node, capacity }: Model, canShrink: boolean): Offered {
    const shape = JSON.stringify([stock.verdict.title, node.labels, node.allocatable]);
    const named = changedNode(node, { name: `${node.name}-${this.#byShape.size}` });
    const offered = this.#byShape.get(shape) ?? { stock, model: { node: named, capacity }, canShrink };
    this.#byShape.set(shape, offered);
    this.byNode.set(offered.model.node, offered);
    return offered;
  }
}

/** Whether the limits leave room for a node that holds the pod. */
function isInStock({ stock, model, canShrink }: Offered, { spec }: Pod): boolean {
  const size = stock.within(model, canShrink)?.node.allocatable;
  return (
    size !== undefined && Object.entries(spec.requests).every(([name, amount]) => amount <= (size[name] ?? 0))
  );
}

function refusalOf(market: Market, pod: Pod, isSettled: boolean): NewNode | undefined {
  const offers = market.offersFor(pod);
  const pools = [...new Set(offers.map(({ stock }) => stock.verdict.name))];
  const full = groupsOf(offers, ({ stock }) => stock).filter(
    (own) => !own.some((each) => isInStock(each, pod)),
  );
  if (full.length > 0 && (isSettled || !offers.some((each) => isInStock(each, pod)))) {
    const reached = full.map(
      ([{ stock }]) => `${stock.verdict.title} reaches its limit with ${stock.count} more.`,
    );
    return { status: 'at-limit', pools, detail: `New nodes do not hold every pod. ${reached.join(' ')}` };
  }
  const detail = 'A pool matches, but in simulation its new nodes gave the pod no place.';
  return isSettled && offers.length > 0 ? { status: 'unknown', pools, detail } : undefined;
}

/** Adds the nodes that the pools would make for those pods of `first` that count, up to the pools' limits. */
export function* growthOf(
  start: Start,
  first: Outcome,
  counts: (replica: Readonly<Replica>) => boolean,
): Question<Growth> {
  const { before, scenario } = start;
  const market = new Market(poolsView(start));
  const modelsFor = (pod: Pod): Node[] =>
    market.offersFor(pod).flatMap((each) => (isInStock(each, pod) ? each.model.node : []));
  const added: Node[] = [];
  const rounds = Math.min(MOST_ROUNDS, 2 + EFFORT / first.replicas.size);
  let [outcome, isSettled] = [first, false];
  for (let round = 0; round < rounds && !isSettled; round++) {
    const waiting = [...outcome.unplaced.values()].flat().filter((each) => !each.hold && counts(each));
    const known = added.length;
    const classes = podClassesOf(waiting.map(({ pod }) => pod));
    const orders = yield* ordersFor(poolsView(start), outcome.view, classes, modelsFor);
    // In turns, so that a limit is shared between zones.
    for (let turn = 0; orders.some(({ count }) => count > turn); turn++) {
      for (const { model: node } of orders.filter(({ count }) => count > turn)) {
        const offered = market.byNode.get(node);
        const model = offered?.stock.within(offered.model, offered.canShrink);
        if (!offered || !model) continue;
        offered.stock.take(model);
        added.push(
          nextNodeLike(before, model.node, `${offered.stock.verdict.name}-new-node-${added.length + 1}`),
        );
      }
    }
    isSettled = added.length === known;
    if (isSettled) break;
    const grown = yield* startOf(before, { ...scenario, nodes: [...(scenario.nodes ?? []), ...added] });
    outcome = yield* play(grown, 0, queueOf(before));
  }
  const used = [...market.stocks.values()].filter(({ count }) => count > 0);
  return {
    nodes: groupsOf(used, ({ verdict }) => verdict.name).map((stocks) => ({
      pool: stocks[0].verdict.name,
      count: stocks.reduce((sum, { count }) => sum + count, 0),
    })),
    outcome,
    refusalOf: (pod) => refusalOf(market, pod, isSettled),
  };
}
