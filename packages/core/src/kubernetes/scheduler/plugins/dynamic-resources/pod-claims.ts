import { memoize } from '../../../../base/memoize.ts';
import type { View } from '../../../../cluster/view.ts';
import type { Claim, ClaimSpec, DeviceRequest } from '../../../../model/devices.ts';
import { nameKey } from '../../../../model/object.ts';
import type { Plain, Pod } from '../../../../model/records.ts';
import type { Rejection } from '../../blocker.ts';
import { unread, type Gap } from '../../gap.ts';

/** One of a pod's claims. */
export interface PodClaim {
  /** What the pod calls it, or the extended resource that it stands for. */
  readonly name: string;
  readonly spec: ClaimSpec;
  /** Absent where it is yet to be made. */
  readonly stored?: Claim;
}

/** One way to meet a request. */
export interface Alternative {
  /** `request`, or `request/subrequest`. */
  readonly path: string;
  readonly request: DeviceRequest & { readonly name: string };
}

const MOST_CONSUMERS = 256;
const CLASS_PREFIX = 'deviceclass.resource.kubernetes.io/';

/** For each request, its alternatives in the order of preference. */
export const alternativesOf = memoize(({ devices }: ClaimSpec): (readonly Alternative[])[] =>
  (devices?.requests ?? []).map(
    ({ name, exactly, firstAvailable }) =>
      firstAvailable?.map((each) => ({ path: `${name}/${each.name}`, request: { name: '', ...each } })) ?? [
        { path: name, request: { ...exactly, name } },
      ],
  ),
);

const classesByResource = memoize((classes: ReadonlyMap<string, Plain<'DeviceClass'>>) => {
  // Of two classes for one resource, the later one serves it.
  const oldestFirst = [...classes.values()].toSorted((a, b) => (a.created ?? 0) - (b.created ?? 0));
  return new Map(
    oldestFirst.flatMap(({ name, spec }) => [
      [CLASS_PREFIX + name, name],
      [spec?.extendedResourceName, name],
    ]),
  );
});

/** The DeviceClass that serves an extended resource, on nodes that have none of it. */
export function classServing(view: View, resource: string): string | undefined {
  return classesByResource(view.all('DeviceClass')).get(resource);
}

/** The claims that the scheduler makes for such resources. */
export function extendedClaims(view: View, { spec }: Pod): PodClaim[] {
  if (view.all('DeviceClass').size === 0) return [];
  return Object.entries(spec.requests).flatMap(([name, count]) => {
    const deviceClassName = classServing(view, name);
    const requests = [{ name, exactly: { deviceClassName, count }, firstAvailable: undefined }];
    return deviceClassName === undefined ? [] : [{ name, spec: { devices: { requests } } }];
  });
}

type Found =
  PodClaim | { readonly kind: 'ResourceClaim' | 'ResourceClaimTemplate'; readonly missing: string };

function find(
  view: View,
  pod: Pod,
  entry: NonNullable<Pod['spec']['fields']['resourceClaims']>[number],
): Found {
  const { name = '', resourceClaimName: shared, resourceClaimTemplateName: templateName = '' } = entry;
  const made = pod.madeClaims?.find((each) => each.name === name)?.resourceClaimName;
  const stored = view.get('ResourceClaim', shared ?? made ?? '', pod.namespace);
  if (stored) {
    // A copy of a pod gets a claim of its own, like the original's.
    const isAnothers =
      shared === undefined &&
      stored.status?.reservedFor !== undefined &&
      !view.pendingPods.some((each) => each.madeClaims === pod.madeClaims && each.nodeName === undefined);
    return { name, spec: stored.spec ?? {}, stored: isAnothers ? undefined : stored };
  }
  if (shared !== undefined) return { kind: 'ResourceClaim', missing: shared };
  const template = view.get('ResourceClaimTemplate', templateName, pod.namespace);
  return template
    ? { name, spec: template.spec?.spec ?? {} }
    : { kind: 'ResourceClaimTemplate', missing: templateName };
}

export interface PodClaims {
  readonly claims: PodClaim[];
  readonly gaps: Gap[];
  rejection?: Omit<Rejection, 'filter'>;
}

export function claimsOf(view: View, pod: Pod): PodClaims {
  const all: PodClaims = { claims: [], gaps: [] };
  const reject = (type: Rejection['type'], claim: string, message: string): void => {
    all.rejection ??= { type, claim, message };
  };
  for (const entry of pod.spec.fields.resourceClaims ?? []) {
    const found = find(view, pod, entry);
    if ('missing' in found) {
      const { kind, missing } = found;
      // A snapshot of an earlier taintmap has neither name.
      if (!view.isComplete(kind, pod.namespace) || missing === '')
        all.gaps.push(unread(kind, 'devices', entry.name));
      else
        reject(
          'device-claim-missing',
          `${kind} ${missing}`,
          `could not find ${kind} "${nameKey(pod.namespace, missing)}"`,
        );
      continue;
    }
    const { stored, spec } = found;
    if (stored?.deleting !== undefined)
      reject('device-claim-deleted', stored.name, `resourceclaim "${stored.name}" is being deleted`);
    const consumers = stored?.status?.reservedFor ?? [];
    if (stored && consumers.length >= MOST_CONSUMERS && !consumers.some(({ name }) => name === pod.name))
      reject('device-claim-full', stored.name, 'resourceclaim in use');
    const classless = (stored?.status?.allocation ? [] : alternativesOf(spec))
      .flat()
      .find(({ request }) => !view.get('DeviceClass', request.deviceClassName ?? ''));
    if (!classless) all.claims.push(found);
    else if (!view.isComplete('DeviceClass')) all.gaps.push(unread('DeviceClass', 'devices', found.name));
    else {
      const { deviceClassName = '' } = classless.request;
      const message = `request ${classless.path}: device class ${deviceClassName} does not exist`;
      reject('device-class-missing', deviceClassName, message);
    }
  }
  return all;
}
