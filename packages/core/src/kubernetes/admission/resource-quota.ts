import { memoize } from '../../base/memoize.ts';
import { listed } from '../../base/text/phrases.ts';
import { toMillis, type Millis } from '../../cluster/projection/pod-requests.ts';
import { isExtendedResource } from '../../model/quantity.ts';
import type { Plain, PodSpec, PodSpecFields } from '../../model/records.ts';
import { satisfies } from '../../model/selectors/label-selector.ts';
import type { quotaScope } from '../../model/shapes/quota.ts';
import type { Read } from '../../model/shapes/shape.ts';
import { storageClassOf, type Claim } from '../scheduler/claims.ts';
import type { Refusal } from './plugin.ts';
import { containersOf, isBestEffort, podTotal } from './pod-resources.ts';

export type Quota = Plain<'ResourceQuota'>;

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

export function counts({ spec }: Quota, fields: PodSpecFields): boolean {
  const named = spec?.scopes?.map((scopeName) => ({ scopeName })) ?? [];
  return [...named, ...(spec?.scopeSelector?.matchExpressions ?? [])].every((scope) =>
    isInScope(fields, scope),
  );
}

/** What one pod takes, under each of the names that a quota may use. */
export const usageOf = memoize(({ fields }: PodSpec): Millis => {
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

export function claimUsageOf(claim: Claim): Millis {
  const size = toMillis(claim.spec?.resources?.requests).get('storage') ?? 0n;
  const ofClass = `${storageClassOf(claim)}.storageclass.storage.k8s.io/`;
  const counted = ['', 'count/', ofClass].map((prefix): [string, bigint] => [
    `${prefix}persistentvolumeclaims`,
    ONE,
  ]);
  return new Map([...counted, ['requests.storage', size], [`${ofClass}requests.storage`, size]]);
}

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
