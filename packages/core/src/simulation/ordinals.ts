import { addCount } from '../kubernetes/scheduler/counts.ts';
import { slotOf } from '../kubernetes/controllers/rollout/revisions.ts';
import type { Controller, Pod } from '../model/records.ts';

/** A StatefulSet that makes its pods in order, as they come and go. Each `T` stands for one that it has yet to make. */
export class Ordinals<T> {
  readonly #set: Controller;
  /** The pods that it began with, lowest first. */
  readonly #members: readonly { readonly name: string; readonly ordinal: number }[];
  /** By name. */
  readonly #ready = new Map<string, number>();
  /** All members before this one are ready. */
  #next = 0;
  #waiting: { readonly item: T; readonly ordinal: number }[] = [];
  /** With the highest first. */
  #isSorted = true;

  constructor(set: Controller, members: readonly Pod[], bound: readonly Pod[]) {
    this.#set = set;
    this.#members = members
      .map((pod) => ({ name: pod.name, ordinal: this.#ordinalOf(pod) }))
      .filter(({ ordinal }) => !Number.isNaN(ordinal))
      .toSorted((a, b) => a.ordinal - b.ordinal);
    for (const pod of bound) this.follow(pod, 1);
  }

  #ordinalOf(pod: Pod): number {
    return Number(slotOf(this.#set, pod));
  }

  /** One of its pods is bound, or has left its node. */
  follow({ name, ready }: Pod, count: 1 | -1): void {
    if (ready && addCount(this.#ready, name, count) === 0) this.#next = 0;
  }

  /** No pod past this one is made. */
  get firstUnready(): { readonly name: string; readonly ordinal: number } | undefined {
    while (this.#ready.has(this.#members[this.#next]?.name ?? '')) this.#next++;
    return this.#members[this.#next];
  }

  get waiting(): T[] {
    return this.#waiting.map(({ item }) => item);
  }

  /** Keeps the item for `release` if its pod may not be made yet, and says whether it did. */
  holdsBack(item: T, pod: Pod): boolean {
    const ordinal = this.#ordinalOf(pod);
    const isHeld = ordinal > (this.firstUnready?.ordinal ?? Infinity);
    if (isHeld) this.#waiting.push({ item, ordinal });
    this.#isSorted &&= !isHeld;
    return isHeld;
  }

  /** Gives up those whose turn has come. */
  release(): T[] {
    if (!this.#isSorted) this.#waiting = this.#waiting.toSorted((a, b) => b.ordinal - a.ordinal);
    this.#isSorted = true;
    const last = this.firstUnready?.ordinal ?? Infinity;
    const held = this.#waiting.findLastIndex(({ ordinal }) => ordinal > last) + 1;
    return this.#waiting.splice(held).map(({ item }) => item);
  }
}
