import type { Pod } from '../model/records.ts';
import type { Labels } from '../model/selector.ts';
import { GroupIndex, type Groups } from './group-index.ts';
import { updateIndexes, type PodIndexes } from './pod-indexes.ts';

/** A cluster's pods, with their indexes kept up to date pod by pod. */
export class PodStore {
  readonly #byName = new Map<string, Map<string, Pod>>();
  readonly #byLabels = new Map<string, GroupIndex<Labels, Pod>>();
  readonly #indexes = {
    byNode: new GroupIndex<string, Pod>(),
    byOwner: new GroupIndex<string, Pod>(),
    pending: new GroupIndex<string, Pod>(),
    terminating: new GroupIndex<string, Pod>(),
    byAntiAffinity: new GroupIndex<string, Pod>(),
    byPreference: new GroupIndex<string, Pod>(),
    byClaim: new GroupIndex<string, Pod>(),
  };
  #size = 0;

  readonly #labelsIn = (namespace: string): GroupIndex<Labels, Pod> => {
    let index = this.#byLabels.get(namespace);
    if (!index) this.#byLabels.set(namespace, (index = new GroupIndex()));
    return index;
  };

  get size(): number {
    return this.#size;
  }

  get(namespace: string, name: string): Pod | undefined {
    return this.#byName.get(namespace)?.get(name);
  }

  *values(): Iterable<Pod> {
    for (const pods of this.#byName.values()) yield* pods.values();
  }

  set(pod: Pod): void {
    this.delete(pod.namespace, pod.name);
    let pods = this.#byName.get(pod.namespace);
    if (!pods) this.#byName.set(pod.namespace, (pods = new Map()));
    pods.set(pod.name, pod);
    updateIndexes(this.#indexes, this.#labelsIn, 'add', pod);
    this.#size++;
  }

  delete(namespace: string, name: string): boolean {
    const pods = this.#byName.get(namespace);
    const pod = pods?.get(name);
    if (!pods || !pod) return false;
    pods.delete(name);
    updateIndexes(this.#indexes, this.#labelsIn, 'remove', pod);
    this.#size--;
    if (pods.size === 0) this.#byName.delete(namespace);
    if (this.#byLabels.get(namespace)?.isEmpty) this.#byLabels.delete(namespace);
    return true;
  }

  freeze(): PodIndexes {
    const { byNode, byOwner, pending, terminating, byAntiAffinity, byPreference, byClaim } = this.#indexes;
    const byLabels = new Map<string, Groups<Labels, Pod>>();
    this.#byLabels.forEach((index, namespace) => byLabels.set(namespace, index.freeze()));
    return {
      byNode: byNode.freeze(),
      byOwner: byOwner.freeze(),
      pending: pending.freeze(),
      terminating: terminating.freeze(),
      byAntiAffinity: byAntiAffinity.freeze(),
      byPreference: byPreference.freeze(),
      byClaim: byClaim.freeze(),
      byLabels,
    };
  }
}
