import { shuffled, type Random } from '../../../base/random.ts';
import type { Node, Pod, Strategy } from '../../../model/records.ts';
import { daemonPlacement } from '../daemon-placement.ts';
import type { Allowance } from './deployment.ts';
import {
  isReady,
  scaled,
  type Moves,
  type Order,
  type Replica,
  type Replicas,
  type RolloutRules,
} from './rules.ts';

/** Both round up. A DaemonSet either surges or deletes first, never both. */
export function daemonSetAllowance(strategy: Strategy | undefined, nodes: number): Allowance {
  const { maxSurge: surge = 0, maxUnavailable = 1 } = strategy?.rollingUpdate ?? {};
  const maxSurge = scaled(surge, nodes, Math.ceil);
  return {
    maxSurge,
    maxUnavailable: maxSurge > 0 ? 0 : Math.max(1, scaled(maxUnavailable, nodes, Math.ceil)),
  };
}

interface Gathered extends Moves {
  readonly create: Order[];
  readonly remove: Replica[];
}

/** A sync looks only at the nodes in mid-change, since a large cluster takes thousands of syncs. */
export class DaemonSetRules implements RolloutRules {
  readonly wanted: number;
  readonly #nodes: ReadonlySet<Order['slot']>;
  /** Where a NoSchedule taint keeps new pods away and leaves an old one alone. */
  readonly #kept: ReadonlySet<Order['slot']>;
  readonly #isRolling: boolean;
  readonly #allowance: Allowance;
  /** The nodes with one ready pod of the old template. */
  #queue: Order['slot'][] = [];
  #changing = new Set<Order['slot']>();

  constructor(template: Pod, strategy: Strategy | undefined, nodes: readonly Node[], random: Random) {
    const named = (placement: string): string[] =>
      nodes.filter((node) => daemonPlacement(template, node) === placement).map(({ name }) => name);
    this.#nodes = new Set(shuffled(named('runs'), random));
    this.#kept = new Set(named('keeps'));
    this.wanted = this.#nodes.size;
    this.#isRolling = strategy?.type !== 'OnDelete';
    this.#allowance = daemonSetAllowance(strategy, this.wanted);
  }

  isFinal({ slot, isUpdated }: Replica): boolean {
    return this.#nodes.has(slot) && (isUpdated || !this.#isRolling);
  }

  /** Takes one node a step further, and says whether it counts against the allowance. */
  #advance(slot: Order['slot'], replicas: Replicas, { create, remove }: Gathered): boolean {
    const here = replicas.at(slot);
    const [updated, old] = [
      here.find((each) => this.isFinal(each)),
      here.find((each) => !this.isFinal(each)),
    ];
    const isSurging = this.#allowance.maxSurge > 0;
    if (updated && isReady(updated)) {
      if (old) remove.push(old);
      else this.#changing.delete(slot);
      return false;
    }
    if (old && (!isSurging || (updated && !isReady(old)))) remove.push(old);
    else if (!updated) create.push({ slot, isUpdated: true });
    return !isSurging || (old !== undefined && isReady(old));
  }

  #step(replicas: Replicas): Gathered {
    const moves: Gathered = { create: [], remove: [] };
    const { maxSurge, maxUnavailable } = this.#allowance;
    let used = [...this.#changing].filter((slot) => this.#advance(slot, replicas, moves)).length;
    for (; used < maxSurge + maxUnavailable && this.#queue.length > 0; used++) {
      const slot = this.#queue.pop();
      this.#changing.add(slot);
      this.#advance(slot, replicas, moves);
    }
    return moves;
  }

  sync(replicas: Replicas): Moves {
    const moves = this.#step(replicas);
    if (moves.create.length + moves.remove.length > 0) return moves;
    this.#queue = [];
    for (const slot of this.#nodes) {
      const [only, ...more] = replicas.at(slot);
      if (!only || more.length > 0 || !isReady(only)) this.#changing.add(slot);
      else if (!this.isFinal(only)) this.#queue.push(slot);
    }
    const misplaced = replicas.all().filter(({ slot }) => !this.#nodes.has(slot) && !this.#kept.has(slot));
    const { create, remove } = this.#step(replicas);
    return { create, remove: [...misplaced, ...remove] };
  }
}
