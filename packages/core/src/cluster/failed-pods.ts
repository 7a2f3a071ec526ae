import { compareText } from '../base/compare.ts';
import { sameValue } from '../base/same-value.ts';
import { nameKey, type ObjectRef } from '../model/object.ts';
import type { FailedPod } from '../model/records.ts';
import { ownerKeyOf } from './pod-indexes.ts';
import { Table } from './table.ts';

/** A controller whose pods are rejected makes thousands. */
export const MOST_FAILED_PODS = 20;

function newestFirst(a: FailedPod, b: FailedPod): number {
  return (b.created ?? 0) - (a.created ?? 0) || compareText(a.name, b.name);
}

/** The newest failed pods of each owner. Each change says whether it changed anything. */
export class FailedPods {
  readonly #byOwner = new Table<readonly FailedPod[]>();
  readonly #byName = new Map<string, FailedPod>();

  get size(): number {
    return this.#byName.size;
  }

  values(): Iterable<FailedPod> {
    return this.#byName.values();
  }

  add(pod: FailedPod): boolean {
    const name = nameKey(pod.namespace, pod.name);
    if (sameValue(this.#byName.get(name), pod)) return false;
    const hadNamesake = this.delete(pod);
    const key = ownerKeyOf(pod);
    const pods = [...(this.#byOwner.current.get(key) ?? []), pod].toSorted(newestFirst);
    const [oldest] = pods.splice(MOST_FAILED_PODS);
    if (oldest === pod) return hadNamesake;
    if (oldest) this.#byName.delete(nameKey(oldest.namespace, oldest.name));
    this.#byName.set(name, pod);
    this.#byOwner.set(key, pods);
    return true;
  }

  delete({ namespace, name }: ObjectRef): boolean {
    const pod = this.#byName.size > 0 ? this.#byName.get(nameKey(namespace, name)) : undefined;
    if (!pod) return false;
    const key = ownerKeyOf(pod);
    const rest = this.#byOwner.current.get(key)?.filter((each) => each !== pod) ?? [];
    if (rest.length > 0) this.#byOwner.set(key, rest);
    else this.#byOwner.delete(key);
    return this.#byName.delete(nameKey(namespace, name));
  }

  freeze(): ReadonlyMap<string, readonly FailedPod[]> {
    return this.#byOwner.freeze();
  }
}
