import { memoize } from '../base/memoize.ts';
import type { Claim } from '../model/devices.ts';
import { nameKey, qualifiedName } from '../model/object.ts';
import type { Pod } from '../model/records.ts';
import { layersOf } from './overlay.ts';

type Consumer = NonNullable<NonNullable<Claim['status']>['reservedFor']>[number];

/** The pods that a simulation makes may share one name. */
const simulated = new WeakMap<Consumer, Pod>();

/** The entry of `reservedFor` for a pod that a simulation binds. */
export function consumerFor(pod: Pod): Consumer {
  const consumer = { resource: 'pods', name: pod.name };
  simulated.set(consumer, pod);
  return consumer;
}

function isFor(consumer: Consumer, pod: Pod): boolean {
  return (
    consumer.resource === 'pods' && consumer.name === pod.name && (simulated.get(consumer) ?? pod) === pod
  );
}

const byConsumer = memoize((claims: ReadonlyMap<string, Claim>) => {
  const index = new Map<string, Claim[]>();
  for (const claim of claims.values()) {
    for (const { name = '' } of claim.status?.reservedFor ?? []) {
      const key = nameKey(claim.namespace, name);
      if (!index.get(key)?.push(claim)) index.set(key, [claim]);
    }
  }
  return index;
});

export function claimsReservedFor(claims: ReadonlyMap<string, Claim>, pod: Pod): Claim[] {
  const listed = new Set(
    layersOf(claims).flatMap((layer) => byConsumer(layer).get(qualifiedName(pod)) ?? []),
  );
  const named = [...listed].filter((claim) => claims.get(qualifiedName(claim)) === claim);
  return named.filter(({ status }) => status?.reservedFor?.some((consumer) => isFor(consumer, pod)));
}

/** The claims that change once these pods are gone. A claim gives up its devices with its last pod. */
export function releasedClaims(claims: ReadonlyMap<string, Claim>, gone: readonly Pod[]): Claim[] {
  const changed = new Map<Claim, Claim>();
  for (const pod of gone) {
    for (const claim of claimsReservedFor(claims, pod)) {
      const { status } = changed.get(claim) ?? claim;
      const reservedFor = status?.reservedFor?.filter((consumer) => !isFor(consumer, pod)) ?? [];
      changed.set(claim, { ...claim, status: reservedFor.length > 0 ? { ...status, reservedFor } : {} });
    }
  }
  return [...changed.values()];
}
