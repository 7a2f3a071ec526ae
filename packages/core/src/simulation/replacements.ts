import type { Question } from '../base/question.ts';
import { ownerKeyOf } from '../cluster/pod-indexes.ts';
import type { Draft, View } from '../cluster/view.ts';
import type { Refusal } from '../kubernetes/admission/plugin.ts';
import type { QuotaLedger } from '../kubernetes/admission/quota-ledger.ts';
import { successorRefusal } from '../kubernetes/controllers/successor.ts';
import type { Pod } from '../model/records.ts';
import { Ordinals } from './ordinals.ts';

/** Why a deleted pod has not been made again. */
export type Hold =
  | { readonly type: 'refused'; readonly refusal: Refusal }
  /** A StatefulSet makes its pods in order, and waits for this one to be ready. */
  | { readonly type: 'ordered'; readonly behind: string };

interface Unmade {
  readonly pod: Pod;
  readonly state: string;
  hold?: Hold;
}

interface Entry<T> {
  readonly replica: T;
  /** Replacements are made in the order of their deletions. */
  readonly turn: number;
}

const MADE_PER_STEP = 100;

/** The replacements that are yet to be made, in one run. */
export class Replacements<T extends Unmade> {
  readonly #view: View;
  readonly #draft: Draft;
  readonly #quotas: QuotaLedger;
  /** By `refKey`. A pod that waits its turn is not looked at again until that has come. */
  readonly #sets = new Map<string, Ordinals<Entry<T>>>();
  #due: Entry<T>[] = [];
  #turns = 0;

  constructor(view: View, draft: Draft, quotas: QuotaLedger) {
    this.#view = view;
    this.#draft = draft;
    this.#quotas = quotas;
  }

  get isEmpty(): boolean {
    const waits = ({ replica }: Entry<T>): boolean => replica.state === 'unplaced';
    return this.#due.length === 0 && ![...this.#sets.values()].some(({ waiting }) => waiting.some(waits));
  }

  add(replica: T): void {
    this.#due.push({ replica, turn: this.#turns++ });
  }

  /** A pod is bound, or has left its node. */
  follow(pod: Pod, count: 1 | -1): void {
    if (pod.owner?.kind === 'StatefulSet') this.#sets.get(ownerKeyOf(pod))?.follow(pod, count);
  }

  #ordinalsOf(pod: Pod): Ordinals<Entry<T>> | undefined {
    if (pod.owner?.kind !== 'StatefulSet') return undefined;
    const key = ownerKeyOf(pod);
    const set = this.#view.controllers.get(key);
    if (set && set.rollout.podManagementPolicy !== 'Parallel' && !this.#sets.has(key)) {
      const podsIn = (view: View): readonly Pod[] => view.podIndexes.byOwner.get(key);
      this.#sets.set(key, new Ordinals(set, podsIn(this.#view), podsIn(this.#draft)));
    }
    return this.#sets.get(key);
  }

  /** What keeps it from being made now. If nothing does, its quotas are charged for it. */
  #holdOf(entry: Entry<T>): Hold | undefined {
    const { pod } = entry.replica;
    const ordinals = this.#ordinalsOf(pod);
    if (ordinals?.holdsBack(entry, pod)) return holdBy(ordinals);
    const refusal = successorRefusal(this.#view, pod) ?? this.#quotas.charge(pod);
    return refusal && { type: 'refused', refusal };
  }

  /** Those that get past their controller and admission now. */
  *make(): Question<T[]> {
    const released = [...this.#sets.values()].flatMap((set) => set.release());
    const due = [...this.#due.splice(0), ...released].toSorted((a, b) => a.turn - b.turn);
    const made: T[] = [];
    for (const entry of due) {
      const { replica } = entry;
      if (replica.state !== 'unplaced') continue;
      replica.hold = this.#holdOf(entry);
      if (replica.hold?.type === 'refused') this.#due.push(entry);
      if (!replica.hold && made.push(replica) % MADE_PER_STEP === 0) yield;
    }
    return made;
  }

  /** Names the pod that each one waits for in the end. */
  finish(): void {
    for (const set of this.#sets.values()) for (const { replica } of set.waiting) replica.hold = holdBy(set);
  }
}

function holdBy({ firstUnready }: Ordinals<unknown>): Hold {
  return { type: 'ordered', behind: firstUnready?.name ?? '' };
}
