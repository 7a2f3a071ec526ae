import { groupsOf } from '../../base/grouping.ts';
import { memoize } from '../../base/memoize.ts';
import { listed } from '../../base/text/phrases.ts';
import { inNamespace } from '../../cluster/in-namespace.ts';
import { raiseTo, toMillis, type Millis } from '../../cluster/projection/pod-requests.ts';
import type { View } from '../../cluster/view.ts';
import { isExtendedResource } from '../../model/quantity.ts';
import type { Plain, Pod, PodSpec, PodSpecFields } from '../../model/records.ts';
import { satisfies } from '../../model/selectors/label-selector.ts';
import type { quotaScope } from '../../model/shapes/quota.ts';
import type { Read } from '../../model/shapes/shape.ts';
import type { Refusal } from './plugin.ts';
import { containersOf, formatMillis, isBestEffort, podTotal } from './pod-resources.ts';

type Quota = Plain<'ResourceQuota'>;

const ONE = 1000n;
const COMPUTE = new Set(['cpu', 'memory', 'ephemeral-storage']);

function crossesNamespaces({ affinity }: PodSpecFields): boolean {
  return [affinity?.podAffinity, affinity?.podAntiAffinity]
    .flatMap((rules) => [
      ...(rules?.requiredDuringSchedulingIgnoredDuringExecution ?? []),
      ...(rules?.preferredDuringSchedulingIgnoredDuringExecution?.map((each) => each.podAffinityTerm) ?? []),
    ])
    .some((term) => term?.namespaces ?? term?.namespaceSelector);
}

function isInScope(
  fields: PodSpecFields,
  { scopeName, operator = 'Exists', values }: Read<typeof quotaScope>,
): boolean {
  switch (scopeName) {
    case 'Terminating':
      return fields.activeDeadlineSeconds !== undefined;
    case 'NotTerminating':
      return fields.activeDeadlineSeconds === undefined;
    case 'BestEffort':
      return isBestEffort(fields);
    case 'NotBestEffort':
      return !isBestEffort(fields);
    case 'PriorityClass':
      return satisfies({ key: scopeName, operator, values }, fields.priorityClassName);
    case 'CrossNamespacePodAffinity':
      return crossesNamespaces(fields);
    default:
      return false;
  }
}

function counts({ spec }: Quota, fields: PodSpecFields): boolean {
  const named = spec?.scopes?.map((scopeName) => ({ scopeName })) ?? [];
  return [...named, ...(spec?.scopeSelector?.matchExpressions ?? [])].every((scope) =>
    isInScope(fields, scope),
  );
}

/** What one pod takes, under each of the names that a quota may use. */
const usageOf = memoize(({ fields }: PodSpec): Millis => {
  const [requests, limits] = [podTotal(fields, 'requests'), podTotal(fields, 'limits')];
  for (const [name, amount] of toMillis(fields.overhead)) {
    requests.set(name, (requests.get(name) ?? 0n) + amount);
    const limit = limits.get(name);
    if (limit) limits.set(name, limit + amount);
  }
  const usage: Millis = new Map([
    ['pods', ONE],
    ['count/pods', ONE],
  ]);
  for (const [name, amount] of requests) {
    usage.set(`requests.${name}`, amount);
    if (!isExtendedResource(name)) usage.set(name, amount);
  }
  for (const [name, amount] of limits) if (COMPUTE.has(name)) usage.set(`limits.${name}`, amount);
  return usage;
});

/** A quota on cpu or memory refuses a container that does not say how much it takes, whatever room is left. */
export function unspecifiedRefusal(quotas: readonly Quota[], fields: PodSpecFields): Refusal | undefined {
  if (fields.resources) return undefined;
  for (const quota of quotas.filter((each) => counts(each, fields))) {
    const lacking = Object.keys(quota.spec?.hard ?? {}).filter((name) => {
      const [, side, resource] = /^(?:(requests|limits)\.)?(cpu|memory)$/.exec(name) ?? [];
      const isSet = ({ resources }: ReturnType<typeof containersOf>[number]): boolean =>
        resources?.[side === 'limits' ? side : 'requests']?.[resource ?? ''] !== undefined;
      return resource !== undefined && !containersOf(fields).every(isSet);
    });
    if (lacking.length > 0)
      return {
        by: 'ResourceQuota',
        message: `every container must set ${listed(lacking, 4)} (ResourceQuota ${quota.name})`,
      };
  }
  return undefined;
}

function addTo(used: Millis, usage: Millis, times: bigint): void {
  for (const [name, amount] of usage) used.set(name, (used.get(name) ?? 0n) + amount * times);
}

/** The greater of what the pods in view add up to and what the quota's status says, which counts unseen pods too. */
function usedIn(view: View): ReadonlyMap<Quota, Millis> {
  const used = new Map(
    [...view.all('ResourceQuota').values()].map((quota): [Quota, Millis] => [quota, new Map()]),
  );
  for (const [, pods] of view.podIndexes.byOwner.entries()) {
    const quotas = inNamespace(view, 'ResourceQuota', pods[0]?.namespace ?? '');
    if (quotas.length === 0) continue;
    for (const alike of groupsOf(
      pods.filter(({ written }) => !written),
      (pod) => pod.spec,
    )) {
      const [{ spec }] = alike;
      for (const quota of quotas)
        if (counts(quota, spec.fields)) addTo(used.get(quota) as Millis, usageOf(spec), BigInt(alike.length));
    }
  }
  for (const [quota, amounts] of used) raiseTo(amounts, toMillis(quota.status?.used));
  return used;
}

/** What each quota has left while pods come and go. A Pod manifest in the view has not been charged yet. */
export class QuotaLedger {
  readonly #view: View;
  readonly #used = new Map<Quota, Millis>();

  constructor(view: View) {
    this.#view = view;
  }

  #accountsOf({ namespace, spec }: Pod): (readonly [Quota, Millis])[] {
    return inNamespace(this.#view, 'ResourceQuota', namespace)
      .filter((quota) => counts(quota, spec.fields))
      .map((quota) => {
        const used = this.#used.get(quota) ?? new Map(this.#view.memo(usedIn).get(quota));
        this.#used.set(quota, used);
        return [quota, used];
      });
  }

  /** Takes the room for a new pod, unless a quota refuses it. */
  charge(pod: Pod): Refusal | undefined {
    const accounts = this.#accountsOf(pod);
    for (const [quota, used] of accounts) {
      for (const [name, hard] of toMillis(quota.spec?.hard)) {
        const [asked = 0n, taken = 0n] = [usageOf(pod.spec).get(name), used.get(name)];
        if (asked === 0n || taken + asked <= hard) continue;
        const [more, now, most] = [asked, taken, hard].map((amount) => formatMillis(name, amount));
        const message = `ResourceQuota ${quota.name} has no room (${name}: ${now} of ${most} used, and a pod takes ${more})`;
        return { by: 'ResourceQuota', message };
      }
    }
    for (const [, used] of accounts) addTo(used, usageOf(pod.spec), 1n);
    return undefined;
  }

  release(pod: Pod): void {
    for (const [, used] of this.#accountsOf(pod)) addTo(used, usageOf(pod.spec), -1n);
  }
}
