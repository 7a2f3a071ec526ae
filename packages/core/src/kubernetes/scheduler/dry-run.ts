import { GrowingLoad } from '../../cluster/node-load.ts';
import type { Node, Pod } from '../../model/records.ts';
import type { NodeInfo, Prepared } from './plugin.ts';

/** A node on which pods are put and taken off for a moment. The prepared filters follow, until `undo`. */
export class DryRun {
  readonly #node: Node;
  readonly #load: GrowingLoad;
  readonly #states: readonly Prepared[];
  readonly #before: readonly Pod[];
  #pods: readonly Pod[];

  constructor({ node, pods, load }: NodeInfo, states: readonly Prepared[]) {
    this.#node = node;
    this.#pods = this.#before = pods;
    this.#load = new GrowingLoad(load);
    this.#states = states.filter(({ test, update }) => test && update);
  }

  /** Good until the next change. */
  get info(): NodeInfo {
    return { node: this.#node, pods: this.#pods, load: this.#load };
  }

  #tell(pod: Pod, count: 1 | -1): void {
    for (const { update } of this.#states) update?.({ pod, node: this.#node, count, isDryRun: true });
  }

  add(pod: Pod): void {
    this.#pods = [...this.#pods, pod];
    this.#load.add(pod);
    this.#tell(pod, 1);
  }

  remove(isGone: (pod: Pod) => boolean): void {
    this.#pods = this.#pods.filter((pod) => {
      if (!isGone(pod)) return true;
      this.#load.add(pod, -1);
      this.#tell(pod, -1);
      return false;
    });
  }

  undo(): void {
    if (this.#states.length === 0) return;
    for (const pod of this.#pods) if (!this.#before.includes(pod)) this.#tell(pod, -1);
    for (const pod of this.#before) if (!this.#pods.includes(pod)) this.#tell(pod, 1);
  }
}
