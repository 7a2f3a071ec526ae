import { byWorkload, counted, listed, qualifiedName, refKey, type View } from '@taintmap/core';
import { mostPodsUnder, type Consent, type Eviction } from '@taintmap/core/plan';

export function beyondConsent(pods: number, consent: Consent): string {
  return `The plan would now delete at least ${counted(pods, 'pod')}, where the preview showed ${consent.pods}.`;
}

/** Holds the pods that one pass over a plan's nodes deletes against what the user confirmed. */
export class Deletions {
  readonly #consent: Consent;
  readonly #workloads: ReadonlySet<string>;
  readonly #dryRun: Deletions | undefined;
  readonly #seen = new Set<string>();
  /** By workload, the deleted pods whose replacements have not turned up yet. */
  readonly #replaceable = new Map<string, number>();
  #total: number;

  /** A replacement can land on a node whose turn is still to come. What `dryRun` saw tells those apart. */
  constructor(consent: Consent, preempted: number, dryRun?: Deletions) {
    this.#total = preempted;
    this.#consent = consent;
    this.#workloads = new Set(consent.workloads);
    this.#dryRun = dryRun;
  }

  /** Counts one node's evictions, and says what about them was not confirmed. No pod counts twice. */
  add(view: View, node: string, evictions: readonly Eviction[]): string | undefined {
    const groups = byWorkload(view, evictions);
    const unconfirmed = groups.filter(({ workload }) => !this.#workloads.has(refKey(workload)));
    if (unconfirmed.length > 0) {
      const names = listed(unconfirmed.map(({ workload }) => `${workload.kind} ${qualifiedName(workload)}`));
      return `The plan would now evict ${names} from ${node}, which the preview did not show.`;
    }
    for (const { workload, items } of groups) {
      const uids = items.map(({ pod }) => pod.uid).filter((uid) => !this.#seen.has(uid));
      const arrived = uids.filter((uid) => this.#dryRun && !this.#dryRun.#seen.has(uid)).length;
      const replaceable = this.#replaceable.get(refKey(workload)) ?? 0;
      const more = uids.length - Math.min(arrived, replaceable);
      this.#replaceable.set(refKey(workload), replaceable + more);
      this.#total += more;
      for (const uid of uids) this.#seen.add(uid);
    }
    return this.#total > mostPodsUnder(this.#consent) ? beyondConsent(this.#total, this.#consent) : undefined;
  }
}
