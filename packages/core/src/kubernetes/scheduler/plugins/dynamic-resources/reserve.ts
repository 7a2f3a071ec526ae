import { consumerFor } from '../../../../cluster/device-claims.ts';
import { projectMeta } from '../../../../cluster/projection/project-meta.ts';
import type { View } from '../../../../cluster/view.ts';
import type { Claim } from '../../../../model/devices.ts';
import { apiVersionOf } from '../../../../model/kinds.ts';
import type { Pod } from '../../../../model/records.ts';
import type { NodeSelectorTerm } from '../../../../model/selector.ts';
import type { Pick } from './constraints.ts';
import type { Alternative, PodClaim } from './pod-claims.ts';

type Allocated = NonNullable<NonNullable<Claim['status']>['allocation']>;

function allocationOf(picks: readonly (Pick & Alternative)[]): Allocated {
  const results = picks.map(({ path, request: { adminAccess, tolerations }, device: { name, pool } }) => ({
    request: path,
    driver: pool.driver,
    pool: pool.name,
    device: name,
    adminAccess,
    tolerations,
  }));
  const reaches = picks.map(({ device }) => device.reach);
  const terms = reaches.flatMap<NodeSelectorTerm>(({ nodeName, nodeSelector }) =>
    nodeName === undefined
      ? (nodeSelector?.nodeSelectorTerms ?? [])
      : [{ matchFields: [{ key: 'metadata.name', operator: 'In', values: [nodeName] }] }],
  );
  const term = {
    matchExpressions: terms.flatMap(({ matchExpressions = [] }) => matchExpressions),
    matchFields: terms.flatMap(({ matchFields = [] }) => matchFields),
  };
  return { devices: { results }, nodeSelector: terms.length > 0 ? { nodeSelectorTerms: [term] } : undefined };
}

/** The claim once the pod is bound. One that is allocated already needs no picks. */
export function reserved(
  view: View,
  pod: Pod,
  { name, spec, stored }: PodClaim,
  picks: readonly (Pick & Alternative)[] = [],
): Claim {
  const kind = 'ResourceClaim';
  // Claims are only added, so their number makes the name unique.
  const metadata = { name: `${pod.name}-${name}-${view.all(kind).size}` };
  const identity = { kind, apiVersion: apiVersionOf(kind), namespace: pod.namespace, origin: undefined };
  const { allocation = allocationOf(picks), reservedFor = [] } = stored?.status ?? {};
  return {
    ...(stored ?? projectMeta(metadata, identity)),
    kind,
    spec,
    status: { allocation, reservedFor: [...reservedFor, consumerFor(pod)] },
  };
}
