import type { Question } from '../base/question.ts';
import { byWorkload } from '../cluster/by-workload.ts';
import type { View } from '../cluster/view.ts';
import { podClassesOf } from '../kubernetes/scheduler/pod-classes.ts';
import { refKey, type ObjectRef } from '../model/object.ts';
import type { Pod } from '../model/records.ts';
import type { Baseline } from './baseline.ts';
import { growthOf, type Growth } from './growth.ts';
import type { Outcome } from './play.ts';
import { poolsView } from './pools-view.ts';
import type { Replica } from './run.ts';
import type { Start } from './scenario.ts';
import { unplacedOf, waitsForPool, type Unplaced } from './unplaced.ts';

/** A running pod that the scheduler deletes to make room for another. */
export interface Preemption {
  readonly pod: Pod;
  readonly node: string;
  readonly by: Pod;
}

/** What happens to one workload in some of the runs, as the first of those runs has it. */
export interface Loss<T> {
  readonly items: readonly T[];
  /** In how many. */
  runs: number;
}

/** Adds up, run by run, what a scenario costs beyond the baseline. */
export class Losses {
  /** The workloads that end with pods unplaced, by `refKey`. */
  readonly short = new Map<string, Loss<Unplaced>>();
  readonly preempted = new Map<string, Loss<Preemption> & { readonly workload: ObjectRef }>();
  /** The runs in which a pod is preempted or has nowhere to go, or a drain cannot finish. */
  failedRuns = 0;
  /** From the first run in which a pod waits for a pool. */
  growth: Growth | undefined;
  readonly #start: Start;
  readonly #view: View;
  readonly #baseline: Baseline;

  /** A taint deletes them anyway. */
  readonly #evicted: ReadonlySet<Pod>;

  constructor(start: Start, baseline: Baseline) {
    const { before, timers } = start;
    this.#start = start;
    this.#view = before;
    this.#evicted = new Set(timers.evictions.map(({ pod }) => pod));
    this.#baseline = baseline;
  }

  #happensAnyway({ first, was, deletion }: Readonly<Replica>): boolean {
    if (deletion?.type !== 'preemption') return was === 'pending' && !this.#baseline.placed.has(first);
    return this.#baseline.preempting.has(deletion.by.first);
  }

  preemptionsIn({ replicas }: Outcome): Preemption[] {
    const found: Preemption[] = [];
    for (const replica of replicas.values()) {
      const { first: pod, deletion } = replica;
      if (deletion?.type === 'preemption' && !this.#happensAnyway(replica) && !this.#evicted.has(pod))
        found.push({ pod, node: pod.nodeName ?? '', by: deletion.by.first });
    }
    return found;
  }

  *#describe(view: View, replicas: readonly Readonly<Replica>[]): Question<Unplaced[]> {
    const pods = (isPending: boolean): Pod[] =>
      replicas.filter(({ was, hold }) => !hold && (was === 'pending') === isPending).map(({ pod }) => pod);
    const pools = poolsView(this.#start);
    const made = [
      ...(yield* unplacedOf(view, pods(false), 'evicted', pools)),
      ...(yield* unplacedOf(view, pods(true), 'pending', pools)),
    ];
    // A pod that waits its turn gets a new node if the one before it does.
    const unmade = replicas.flatMap(({ pod, hold }): Unplaced[] => {
      const newNode =
        hold?.type === 'ordered' ? made.find((each) => each.pod.name === hold.behind)?.newNode : undefined;
      return hold ? [{ pod, when: 'evicted', view, newNode, hold }] : [];
    });
    return [...made, ...unmade];
  }

  /** Of the pods that wait for a pool, as many as its new nodes leave over get no node after all. */
  *#withinLimits(outcome: Outcome, key: string, items: readonly Unplaced[]): Question<readonly Unplaced[]> {
    if (!items.some(waitsForPool)) return items;
    const counts = (replica: Readonly<Replica>): boolean => !this.#happensAnyway(replica);
    const growth = (this.growth ??= yield* growthOf(this.#start, outcome, counts));
    const left = growth.outcome.unplaced.get(key) ?? [];
    const hopeless = items.filter((each) => !waitsForPool(each)).length;
    let over = left.length - (this.#baseline.unplaced.get(key) ?? 0) - hopeless;
    const [newNode] = podClassesOf(over > 0 ? left.map(({ pod }) => pod) : []).flatMap(
      ([pod]) => growth.refusalOf(pod) ?? [],
    );
    return items
      .toReversed()
      .map((each) => (newNode && waitsForPool(each) && over-- > 0 ? { ...each, newNode } : each))
      .toReversed();
  }

  *add(outcome: Outcome): Question<void> {
    const victims = byWorkload(this.#view, this.preemptionsIn(outcome));
    for (const { workload, items } of victims) {
      const loss = this.preempted.get(refKey(workload)) ?? { workload, items, runs: 0 };
      this.preempted.set(refKey(workload), loss);
      loss.runs++;
    }
    let hasFailed = victims.length > 0 || outcome.drain.left.length > 0;
    for (const [key, unplaced] of outcome.unplaced) {
      const own = unplaced.filter((replica) => !this.#happensAnyway(replica));
      // Where one replica gains the node that another loses, the workload is no worse off.
      if (own.length === 0 || unplaced.length <= (this.#baseline.unplaced.get(key) ?? 0)) continue;
      const loss = this.short.get(key) ?? {
        items: yield* this.#withinLimits(outcome, key, yield* this.#describe(outcome.view, own)),
        runs: 0,
      };
      this.short.set(key, loss);
      loss.runs++;
      hasFailed ||= !loss.items.every(waitsForPool);
    }
    if (hasFailed) this.failedRuns++;
  }
}
