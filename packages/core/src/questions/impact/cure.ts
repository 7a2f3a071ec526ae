import { groupsOf } from '../../base/grouping.ts';
import type { Question } from '../../base/question.ts';
import { refFor, type Audience } from '../../cluster/audience.ts';
import { byWorkload } from '../../cluster/by-workload.ts';
import { podClassesOf } from '../../kubernetes/scheduler/pod-classes.ts';
import { refKey, type ObjectRef } from '../../model/object.ts';
import type { Node } from '../../model/records.ts';
import { nextNodeLike } from '../../providers/pools/next-node.ts';
import { poolOf } from '../../providers/pools/pools.ts';
import type { Cure } from '../../reports/schemas/what-if.ts';
import { existingModels, ordersFor } from '../../simulation/node-models.ts';
import { simulate, type Simulation } from '../../simulation/simulate.ts';
import { waitsForPool, type Unplaced } from '../../simulation/unplaced.ts';

/** Each round adds the least that could do, so a few are needed where pods pack badly. */
const MOST_ROUNDS = 8;
/** One more node may only let other pods spread out, and the next one then helps. */
const MOST_IDLE_ROUNDS = 2;

function shortIn({ short }: Simulation): Unplaced[] {
  return [...short.values()].flatMap(({ items }) => items).filter((each) => !waitsForPool(each));
}

/** The pods that are short, each counted by the share of the runs in which it is. */
function harmOf({ short, runs }: Simulation): number {
  return [...short.values()].reduce(
    (sum, loss) => sum + (loss.items.filter((each) => !waitsForPool(each)).length * loss.runs) / runs,
    0,
  );
}

/** How many more nodes of which pool keep every workload whole. Undefined where none is short, or no node helps. */
export function* cureOf(simulation: Simulation, audience: Audience = 'all'): Question<Cure | undefined> {
  const { start } = simulation;
  const { before, scenario } = start;
  const models: Node[] = [];
  let best = { simulation, models: 0 };
  let latest = simulation;
  const modelsFor = existingModels(start);
  for (let round = 0, idle = 0; round < MOST_ROUNDS && idle < MOST_IDLE_ROUNDS; round++) {
    const pods = shortIn(latest).map(({ pod }) => pod);
    const orders = yield* ordersFor(before, latest.outcome.view, podClassesOf(pods), modelsFor);
    if (orders.length === 0) break;
    for (const { model, count } of orders) for (let made = 0; made < count; made++) models.push(model);
    const added = models.map((model, index) => nextNodeLike(before, model, `${model.name}-new-${index + 1}`));
    latest = yield* simulate(before, { ...scenario, nodes: [...(scenario.nodes ?? []), ...added] });
    const isBetter = harmOf(latest) < harmOf(best.simulation);
    idle = isBetter ? 0 : idle + 1;
    if (isBetter) best = { simulation: latest, models: models.length };
  }
  if (best.models === 0) return undefined;
  const workloadsIn = (each: Simulation): ObjectRef[] =>
    byWorkload(before, shortIn(each)).map(({ workload }) => workload);
  const remaining = workloadsIn(best.simulation);
  const keys = new Set(remaining.map(refKey));
  return {
    nodes: groupsOf(models.slice(0, best.models), (model) => model).map(([model, ...more]) => ({
      pool: poolOf(before, model)?.name,
      like: model.name,
      lost: start.view.node(model.name) === undefined,
      count: more.length + 1,
    })),
    cured: workloadsIn(simulation)
      .filter((workload) => !keys.has(refKey(workload)))
      .map((workload) => refFor(audience, workload)),
    remaining: remaining.map((workload) => refFor(audience, workload)),
  };
}
