import { intern, internDerived, NONE } from '../../base/intern.ts';
import type { Quantities } from '../../model/quantity.ts';
import type {
  Container,
  Disruption,
  FailedPod,
  HostPort,
  Pod,
  PodSpec,
  PodSpecFields,
  Resize,
  Waiting,
  WeightedTerm,
} from '../../model/records.ts';
import type { NodeSelectorTerm } from '../../model/selector.ts';
import type { pod, podStatus } from '../../model/shapes/pod.ts';
import type { Read } from '../../model/shapes/shape.ts';
import { withImpliedNeeds } from './pod-defaults.ts';
import { splitImages, withImages } from './pod-images.ts';
import {
  isSidecar,
  podRequests,
  raiseTo,
  scoredRequests,
  specRequests,
  toMillis,
  type Millis,
} from './pod-requests.ts';
import { parseTime, projectMeta, type Identity } from './project-meta.ts';
import { sharedName } from './shared-name.ts';

type Status = Read<typeof podStatus>;

export function hostPortsOf(fields: PodSpecFields): HostPort[] {
  const containers = [...(fields.initContainers ?? []).filter(isSidecar), ...(fields.containers ?? [])];
  return containers
    .flatMap((container) => container.ports ?? [])
    .flatMap(({ hostPort = 0, hostIP = '0.0.0.0', protocol = 'TCP' }) =>
      hostPort > 0 ? [{ ip: hostIP, port: hostPort, protocol }] : [],
    );
}

function preferencesOf({ affinity }: PodSpecFields): readonly WeightedTerm[] {
  const signed = (kind: 'podAffinity' | 'podAntiAffinity', sign: number): WeightedTerm[] =>
    (affinity?.[kind]?.preferredDuringSchedulingIgnoredDuringExecution ?? []).map(
      ({ weight = 0, podAffinityTerm = {} }) => ({ weight: sign * weight, term: podAffinityTerm }),
    );
  return affinity ? [...signed('podAffinity', 1), ...signed('podAntiAffinity', -1)] : NONE;
}

function deriveSpec(fields: PodSpecFields): PodSpec {
  const { nodeAffinity, podAffinity, podAntiAffinity } = fields.affinity ?? {};
  const required = nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
  // Someone may have written the pod, status and all, so that no API server has filled these in.
  const needs = withImpliedNeeds(fields);
  const requests = podRequests(needs);
  return {
    fields,
    tolerations: fields.tolerations ? intern('tolerations', fields.tolerations) : NONE,
    requests,
    scoredRequests: scoredRequests(needs, requests),
    hostPorts: hostPortsOf(needs),
    nodeTerms: required && (required.nodeSelectorTerms ?? NONE),
    affinity: podAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? NONE,
    antiAffinity: podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? NONE,
    preferences: preferencesOf(fields),
    priority: fields.priority ?? 0,
  };
}

function pinOf(fields: PodSpecFields): string | undefined {
  const terms =
    fields.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms;
  const term = terms?.length === 1 ? terms[0] : undefined;
  const field = term?.matchFields?.length === 1 && !term.matchExpressions ? term.matchFields[0] : undefined;
  const isPin = field?.key === 'metadata.name' && field.operator === 'In' && field.values?.length === 1;
  return isPin ? field.values?.[0] : undefined;
}

function pinTerm(nodeName: string): NodeSelectorTerm {
  return { matchFields: [{ key: 'metadata.name', operator: 'In', values: [nodeName] }] };
}

function withNodeTerms(fields: PodSpecFields, terms: readonly NodeSelectorTerm[] | undefined): PodSpecFields {
  const { requiredDuringSchedulingIgnoredDuringExecution: _, ...preferred } =
    fields.affinity?.nodeAffinity ?? {};
  const required = terms && { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: terms } };
  return { ...fields, affinity: { ...fields.affinity, nodeAffinity: { ...required, ...preferred } } };
}

/** Splits a spec into what replicas share and what they do not. */
export function projectSpec(
  all: PodSpecFields,
): Pick<Pod, 'spec' | 'nodeName' | 'pinnedTo' | 'volumes' | 'images'> {
  const { nodeName, volumes, ...shared } = all;
  const pinnedTo = pinOf(shared);
  const { fields, images } = splitImages(pinnedTo === undefined ? shared : withNodeTerms(shared, undefined));
  const spec = internDerived('spec', fields, deriveSpec);
  return {
    spec,
    nodeName: sharedName(nodeName),
    pinnedTo,
    volumes: volumes ? intern('volumes', volumes) : NONE,
    images,
  };
}

/** The pod's whole spec again: the inverse of `projectSpec`. */
export function specFieldsOf({ spec, nodeName, pinnedTo, volumes, images }: Pod): PodSpecFields {
  const fields = withImages(spec.fields, images);
  return {
    ...(nodeName !== undefined && { nodeName }),
    ...(volumes.length > 0 && { volumes }),
    ...(pinnedTo === undefined ? fields : withNodeTerms(fields, [pinTerm(pinnedTo)])),
  };
}

/** The pod's required node affinity, its pin included. Absent when it has none. */
export function requiredNodeTerms({ spec, pinnedTo }: Pod): readonly NodeSelectorTerm[] | undefined {
  return pinnedTo === undefined ? spec.nodeTerms : [pinTerm(pinnedTo)];
}

function sameAmounts(
  a: Readonly<Record<string, unknown>> = {},
  b: Readonly<Record<string, unknown>> = {},
): boolean {
  for (const name in a) if (a[name] !== b[name]) return false;
  for (const name in b) if (a[name] === undefined) return false;
  return true;
}

type Held = Pick<Status, 'resources' | 'allocatedResources'>;

function isSettled(held: Held | undefined, wanted: Quantities | undefined): boolean {
  return (
    !held ||
    (sameAmounts(held.resources?.requests, wanted) && sameAmounts(held.allocatedResources ?? wanted, wanted))
  );
}

function resizeOf(spec: PodSpec, status: Status): Resize | undefined {
  const { resources, allocatedResources } = status;
  const podWants = spec.fields.resources?.requests;
  const podLevel = podWants && resources && { resources, allocatedResources };
  const statuses = [...(status.containerStatuses ?? []), ...(status.initContainerStatuses ?? [])];
  const statusOf = (container: Container): Held | undefined =>
    statuses.find((each) => each.resources && each.name === container.name);
  const hasSettled = (containers: readonly Container[] = NONE): boolean =>
    containers.every((container) => isSettled(statusOf(container), container.resources?.requests));
  if (
    isSettled(podLevel, podWants) &&
    hasSettled(spec.fields.containers) &&
    hasSettled(spec.fields.initContainers)
  )
    return undefined;

  const infeasible =
    status.conditions?.find(({ type }) => type === 'PodResizePending')?.reason === 'Infeasible';
  const effective = (held: Held | undefined, wanted: Millis): Millis => {
    if (!held) return wanted;
    const granted = raiseTo(toMillis(held.resources?.requests), toMillis(held.allocatedResources));
    // A resize that the kubelet has refused will never take up what the spec asks for.
    return infeasible ? granted : raiseTo(granted, wanted);
  };
  const heldBy = (container: Container): Millis => effective(statusOf(container), specRequests(container));
  const podHolds = [...effective(podLevel, toMillis(podWants))].map(
    ([name, millis]) => [name, `${millis}m`] as const,
  );
  const fields = podLevel
    ? { ...spec.fields, resources: { requests: Object.fromEntries(podHolds) } }
    : spec.fields;
  const requests = podRequests(fields, heldBy);
  const scored = scoredRequests(fields, requests, heldBy);
  if (sameAmounts(requests, spec.requests) && sameAmounts(scored, spec.scoredRequests)) return undefined;
  return {
    infeasible,
    statuses: statuses.map(({ state: _, ...rest }) => rest),
    podLevel,
    requests,
    scoredRequests: scored,
  };
}

function waitingOf(status: Status): Waiting | undefined {
  for (const { name = '', state } of [
    ...(status.initContainerStatuses ?? []),
    ...(status.containerStatuses ?? []),
  ]) {
    if (state?.waiting)
      return { container: name, reason: state.waiting.reason ?? '', message: state.waiting.message };
  }
  return undefined;
}

export const DISRUPTION_REASONS = {
  taint: 'DeletionByTaintManager',
  preemption: 'PreemptionByScheduler',
} as const;

function disruptionOf({ conditions }: Status): Disruption | undefined {
  const target = conditions?.find(({ type, status }) => type === 'DisruptionTarget' && status === 'True');
  const cause =
    target && (['taint', 'preemption'] as const).find((it) => DISRUPTION_REASONS[it] === target.reason);
  return cause && { cause, time: parseTime(target.lastTransitionTime) };
}

/** Undefined for a finished pod, which takes no part in scheduling. */
export function projectPod(
  { metadata, spec: fields = {}, status = {} }: Read<typeof pod>,
  identity: Identity,
): Pod | undefined {
  const { phase, conditions } = status;
  if (phase === 'Succeeded' || phase === 'Failed') return undefined;
  const meta = projectMeta(metadata, identity);
  const { spec, nodeName, pinnedTo, volumes, images } = projectSpec(fields);
  const refusal = conditions?.find(
    (condition) => condition.type === 'PodScheduled' && condition.status === 'False',
  );
  // Written out, not spread: one literal gives all 150,000 pods one compact layout.
  return {
    kind: 'Pod',
    apiVersion: 'v1',
    namespace: meta.namespace,
    name: meta.name,
    uid: meta.uid,
    labels: meta.labels,
    annotations: meta.annotations,
    created: meta.created,
    deleting: meta.deleting,
    owner: meta.owner,
    origin: meta.origin,
    spec,
    nodeName,
    pinnedTo,
    volumes,
    images,
    started: parseTime(status.startTime),
    phase,
    ready:
      conditions?.some((condition) => condition.type === 'Ready' && condition.status === 'True') ?? false,
    nominatedNodeName: status.nominatedNodeName,
    unscheduled: refusal && {
      reason: refusal.reason,
      message: refusal.message,
      since: parseTime(refusal.lastTransitionTime),
    },
    waiting: phase === 'Pending' ? waitingOf(status) : undefined,
    resize: resizeOf(spec, status),
    disruption: disruptionOf(status),
    madeClaims: status.resourceClaimStatuses,
  };
}

/** These end a pod through no fault of its placement. */
const ORDINARY_ENDS = new Set(['DeadlineExceeded', 'NodeLost', 'Shutdown', 'Terminated']);

/** Only a kubelet gives a failed pod a `reason`. One whose containers failed has none. */
export function projectFailed(fields: Read<typeof pod>, identity: Identity): FailedPod | undefined {
  const { phase, reason, message, startTime } = fields.status ?? {};
  if (phase !== 'Failed' || reason === undefined || ORDINARY_ENDS.has(reason)) return undefined;
  const record = projectPod({ ...fields, status: { startTime } }, identity);
  return record && { ...record, phase, failure: { reason, message } };
}
