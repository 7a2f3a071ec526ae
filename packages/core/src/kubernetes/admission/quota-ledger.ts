import { groupsOf } from '../../base/grouping.ts';
import { memoize } from '../../base/memoize.ts';
import { inNamespace } from '../../cluster/in-namespace.ts';
import { raiseTo, toMillis, type Millis } from '../../cluster/projection/pod-requests.ts';
import type { View } from '../../cluster/view.ts';
import type { Pod } from '../../model/records.ts';
import { claimNamesOf } from '../../model/volumes.ts';
import type { Claim } from '../scheduler/claims.ts';
import type { Refusal } from './plugin.ts';
import { formatMillis } from './pod-resources.ts';
import { claimUsageOf, counts, usageOf, type Quota } from './resource-quota.ts';

function addTo(used: Millis, usage: Millis, times: bigint): void {
  for (const [name, amount] of usage) used.set(name, (used.get(name) ?? 0n) + amount * times);
}

function isNew({ uid, spec }: Claim): boolean {
  return uid === '' && spec?.volumeName === undefined;
}

/** The greater of what the objects in view add up to and what the quota's status says, which counts unseen ones too. */
function usedOf(view: View, quota: Quota): Millis {
  const used: Millis = new Map();
  const stored = view.podGroupsIn(quota.namespace).flatMap((pods) => pods.filter(({ written }) => !written));
  for (const alike of groupsOf(stored, (pod) => pod.spec)) {
    const [{ spec }] = alike;
    if (counts(quota, spec.fields)) addTo(used, usageOf(spec), BigInt(alike.length));
  }
  for (const claim of inNamespace(view, 'PersistentVolumeClaim', quota.namespace))
    if (!isNew(claim)) addTo(used, claimUsageOf(claim), 1n);
  raiseTo(used, toMillis(quota.status?.used));
  return used;
}

function usedIn(view: View): (quota: Quota) => Millis {
  return memoize((quota: Quota) => usedOf(view, quota));
}

/** What each quota has left while pods come and go. A manifest's pod or claim in the view has not been charged yet. */
export class QuotaLedger {
  readonly #view: View;
  readonly #used = new Map<Quota, Millis>();
  readonly #claims = new Set<Claim>();

  constructor(view: View) {
    this.#view = view;
  }

  #usedOf(quota: Quota): Millis {
    const used = this.#used.get(quota) ?? new Map(this.#view.memo(usedIn)(quota));
    this.#used.set(quota, used);
    return used;
  }

  #take(quotas: readonly Quota[], usage: Millis, taker: string): Refusal | undefined {
    for (const quota of quotas) {
      for (const [name, hard] of toMillis(quota.spec?.hard)) {
        const [asked = 0n, taken = 0n] = [usage.get(name), this.#usedOf(quota).get(name)];
        if (asked === 0n || taken + asked <= hard) continue;
        const [more, now, most] = [asked, taken, hard].map((amount) => formatMillis(name, amount));
        const message = `ResourceQuota ${quota.name} has no room (${name}: ${now} of ${most} used, and ${taker} takes ${more})`;
        return { by: 'ResourceQuota', message };
      }
    }
    for (const quota of quotas) addTo(this.#usedOf(quota), usage, 1n);
    return undefined;
  }

  /** Takes the room for a new pod and for the new claims that it mounts, unless a quota refuses. A claim is never given back. */
  charge(pod: Pod): Refusal | undefined {
    const quotas = inNamespace(this.#view, 'ResourceQuota', pod.namespace);
    if (quotas.length === 0) return undefined;
    for (const name of claimNamesOf(pod)) {
      const claim = this.#view.get('PersistentVolumeClaim', name, pod.namespace);
      if (!claim || !isNew(claim) || this.#claims.has(claim)) continue;
      const unscoped = quotas.filter(({ spec }) => !spec?.scopes && !spec?.scopeSelector);
      const refusal = this.#take(unscoped, claimUsageOf(claim), `claim ${name}`);
      if (refusal) return refusal;
      this.#claims.add(claim);
    }
    return this.#take(
      quotas.filter((quota) => counts(quota, pod.spec.fields)),
      usageOf(pod.spec),
      'a pod',
    );
  }

  release({ namespace, spec }: Pod): void {
    for (const quota of inNamespace(this.#view, 'ResourceQuota', namespace))
      if (counts(quota, spec.fields)) addTo(this.#usedOf(quota), usageOf(spec), -1n);
  }
}
