import type { Random } from '../../../base/random.ts';
import { sameItems } from '../../../base/same-value.ts';
import type { View } from '../../../cluster/view.ts';
import type { Pod } from '../../../model/records.ts';
import type { NodeInfo } from '../node-info.ts';
import { candidatesToFind } from '../sampling.ts';
import type { Verdicts } from '../verdicts.ts';
import { breakingBudgets, type Budget } from './budgets.ts';
import {
  candidateOn,
  compareCandidates,
  fitsAlone,
  splitAt,
  type Candidate,
  type Preemptor,
} from './victims.ts';

interface Trial {
  /** The loss of the least important pod alone, which no choice here can beat. Absent where none would do. */
  readonly atBest: Candidate | undefined;
  /** Once they were needed: the victims, and the pods that a budget protected when those were chosen. */
  chosen?: { readonly candidate: Candidate | undefined; readonly guarded: readonly Pod[] };
}

/** The trials of the pods that share these filters, at these versions. */
interface Trials {
  readonly key: readonly unknown[];
  /** A node gets a new `NodeInfo` when its pods change. */
  readonly byNode: Map<NodeInfo, Trial>;
}

const MOST_KEPT = 128;

function trialOn(preemptor: Preemptor, info: NodeInfo): Trial {
  const least = fitsAlone(preemptor, info) ? splitAt(preemptor.priority, info).lower.at(-1) : undefined;
  return { atBest: least && { node: info.node, victims: [least], budgetViolations: 0 }, chosen: undefined };
}

/** Chooses where to preempt, pod after pod. A node's dry run is kept for the next pod that is judged alike. */
export class CandidateSearch {
  readonly #random: Random;
  readonly #breakingBudgets: Preemptor['breakingBudgets'];
  readonly #luckOf: Preemptor['luckOf'];
  /** The latest first. */
  readonly #trials: Trials[] = [];

  constructor(view: View, random: Random, allowed: (budget: Budget) => number, luckOf: Preemptor['luckOf']) {
    this.#luckOf = luckOf;
    this.#random = random;
    this.#breakingBudgets = (pods) => breakingBudgets(view, pods, allowed);
  }

  #trialsFor(key: readonly unknown[]): Map<NodeInfo, Trial> {
    const at = this.#trials.findIndex((each) => sameItems(each.key, key));
    const [trials = { key, byNode: new Map<NodeInfo, Trial>() }] = at < 0 ? [] : this.#trials.splice(at, 1);
    if (this.#trials.unshift(trials) > MOST_KEPT) this.#trials.pop();
    return trials.byNode;
  }

  #candidateOn(preemptor: Preemptor, info: NodeInfo, trial: Trial): Candidate | undefined {
    const guarded = this.#breakingBudgets(splitAt(preemptor.priority, info).lower);
    if (!trial.chosen || !sameItems(trial.chosen.guarded, guarded))
      trial.chosen = { candidate: candidateOn(preemptor, info), guarded };
    return trial.chosen.candidate;
  }

  /** `nodes` are those on which preemption may help. As the scheduler does, it looks at only a sample of many. */
  choose(
    { spec: { priority } }: Pod,
    filters: readonly Verdicts[],
    nodes: readonly NodeInfo[],
  ): Candidate | undefined {
    const asked = filters.filter(({ isNodeOnly }) => !isNodeOnly);
    const trials = this.#trialsFor([priority, ...asked, ...asked.map(({ version }) => version)]);
    const states = asked.map(({ state }) => state);
    const fits = (info: NodeInfo): boolean => states.every(({ test }) => !test?.(info));
    const preemptor = {
      priority,
      states,
      fits,
      breakingBudgets: this.#breakingBudgets,
      luckOf: this.#luckOf,
    };
    const [enough, start] = [candidatesToFind(nodes.length), Math.floor(this.#random() * nodes.length)];
    let best: Candidate | undefined;
    // The search goes on for as long as every candidate breaks a budget.
    for (let step = 0, found = 0; step < nodes.length && (found < enough || best?.budgetViolations); step++) {
      const info = nodes[(start + step) % nodes.length];
      if (!info || info.load.lowestPriority >= priority) continue;
      let trial = trials.get(info);
      if (!trial) trials.set(info, (trial = trialOn(preemptor, info)));
      if (!trial.atBest) continue;
      found++;
      if (best && compareCandidates(trial.atBest, best) >= 0) continue;
      const candidate = this.#candidateOn(preemptor, info, trial);
      if (candidate && (!best || compareCandidates(candidate, best) < 0)) best = candidate;
    }
    return best;
  }
}
