import type { Random } from '../../../base/random.ts';
import type { View } from '../../../cluster/view.ts';
import type { Pod } from '../../../model/records.ts';
import type { NodeInfo } from '../plugin.ts';
import { candidatesToFind } from '../sampling.ts';
import type { Verdicts } from '../verdicts.ts';
import { breakingBudgets, type Budget } from './budgets.ts';
import { candidateOn, compareCandidates, podsBelow, type Candidate, type Preemptor } from './victims.ts';

interface Trial {
  readonly candidate: Candidate | undefined;
  /** The pods that might have been victims, and those of them that a budget protected. */
  readonly lower: readonly Pod[];
  readonly guarded: readonly Pod[];
}

function sameItems<T>(a: readonly T[], b: readonly T[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

/** Chooses where to preempt, pod after pod. A node's dry run is kept for the next pod that is judged alike. */
export class CandidateSearch {
  readonly #random: Random;
  readonly #breakingBudgets: Preemptor['breakingBudgets'];
  /** A node gets a new `NodeInfo` when its pods change. */
  readonly #trials = new Map<NodeInfo, Trial>();
  #trialsFor: readonly unknown[] = [];

  constructor(view: View, random: Random, allowed: (budget: Budget) => number) {
    this.#random = random;
    this.#breakingBudgets = (pods) => breakingBudgets(view, pods, allowed);
  }

  #candidateOn(preemptor: Preemptor, info: NodeInfo): Candidate | undefined {
    if (info.load.lowestPriority >= preemptor.priority) return undefined;
    const known = this.#trials.get(info);
    if (known && sameItems(known.guarded, this.#breakingBudgets(known.lower))) return known.candidate;
    const candidate = candidateOn(preemptor, info);
    const lower = candidate ? podsBelow(preemptor.priority, info) : [];
    this.#trials.set(info, { candidate, lower, guarded: this.#breakingBudgets(lower) });
    return candidate;
  }

  /** `nodes` are those on which preemption may help. As the scheduler does, it looks at only a sample of many. */
  choose(
    { spec: { priority } }: Pod,
    filters: readonly Verdicts[],
    nodes: readonly NodeInfo[],
  ): Candidate | undefined {
    const asked = filters.filter(({ isNodeOnly }) => !isNodeOnly);
    const trialsFor = [priority, ...asked, ...asked.map(({ version }) => version)];
    if (!sameItems(trialsFor, this.#trialsFor)) this.#trials.clear();
    this.#trialsFor = trialsFor;
    const states = asked.map(({ state }) => state);
    const fits = (info: NodeInfo): boolean => states.every(({ test }) => !test?.(info));
    const preemptor = { priority, states, fits, breakingBudgets: this.#breakingBudgets };
    const [enough, start] = [candidatesToFind(nodes.length), Math.floor(this.#random() * nodes.length)];
    let best: Candidate | undefined;
    // The search goes on for as long as every candidate breaks a budget.
    for (let step = 0, found = 0; step < nodes.length && (found < enough || best?.budgetViolations); step++) {
      const info = nodes[(start + step) % nodes.length];
      const candidate = info && this.#candidateOn(preemptor, info);
      if (!candidate) continue;
      found++;
      if (!best || compareCandidates(candidate, best) < 0) best = candidate;
    }
    return best;
  }
}
