import type { View } from '../../cluster/view.ts';
import type { Pod } from '../../model/records.ts';
import type { PodChange, Reads } from './plugin.ts';
import { ByPodFields } from './pod-fields.ts';

/** A change, with its node's place in the search order. */
export interface LoggedChange extends PodChange {
  readonly place: number;
}

export interface Follower {
  /** False when it cannot follow the change, and has to be prepared again. Absent when no change matters to it. */
  readonly follow: ((change: LoggedChange) => boolean) | undefined;
}

interface Entry<T> {
  readonly state: T;
  /** How much of the log it has followed. */
  seen: number;
}

/** Beyond this many changes, preparing again is usually cheaper than catching up. */
const MOST_CHANGES = 512;
/** A state may hold several bytes for each node. */
const MOST_STATES = 320;

/** One plugin's prepared states, each shared by the pods that agree on what the plugin reads. */
export class StateCache<T extends Follower> {
  readonly #view: View;
  readonly #log: readonly LoggedChange[];
  readonly #reads: Reads;
  readonly #prepare: (pod: Pod) => T;
  readonly #entries: ByPodFields<Entry<T>>;
  #inputs: readonly object[] = [];
  #size = 0;
  /** Replicas tend to come one after another. */
  #last: { readonly likeness: object; readonly slot: { value?: Entry<T> } } | undefined;

  constructor(view: View, log: readonly LoggedChange[], reads: Reads, prepare: (pod: Pod) => T) {
    this.#view = view;
    this.#log = log;
    this.#reads = reads;
    this.#prepare = prepare;
    this.#entries = new ByPodFields(reads.pod);
  }

  #forgetIfStale(): void {
    const [view, { kinds }] = [this.#view, this.#reads];
    const isStale =
      this.#size >= MOST_STATES ||
      view.controllers !== this.#inputs.at(-1) ||
      kinds?.some((kind, index) => view.all(kind) !== this.#inputs[index]);
    if (!isStale) return;
    this.#inputs = [...(kinds ?? []).map((kind) => view.all(kind)), view.controllers];
    this.#entries.clear();
    this.#size = 0;
    this.#last = undefined;
  }

  #catchUp(entry: Entry<T>): boolean {
    const { follow } = entry.state;
    if (!follow) return true;
    if (this.#log.length - entry.seen > MOST_CHANGES) return false;
    for (let change = this.#log[entry.seen]; change; change = this.#log[++entry.seen])
      if (!follow(change)) return false;
    return true;
  }

  /** The pod's state, as if it had just been prepared. Pods with one `likeness` must agree on every field. */
  get(pod: Pod, likeness: object): T {
    this.#forgetIfStale();
    if (this.#last?.likeness !== likeness)
      this.#last = { likeness, slot: this.#entries.slotOf(pod, this.#view) };
    const { slot } = this.#last;
    if (slot.value && this.#catchUp(slot.value)) return slot.value.state;
    if (!slot.value) this.#size++;
    slot.value = { state: this.#prepare(pod), seen: this.#log.length };
    return slot.value.state;
  }
}
