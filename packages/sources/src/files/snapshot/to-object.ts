import {
  CORDON_FIELD,
  DISRUPTION_REASONS,
  isController,
  isNode,
  isPod,
  OTHER_FIELDS,
  specFieldsOf,
  TAINTS_FIELD,
  toQuantity,
  type ClusterRecord,
  type Controller,
  type FailedPod,
  type FieldWrite,
  type Node,
  type Plain,
  type Pod,
} from '@taintmap/core';
import { CUSTOM_NOTE, DEFECTS_NOTE, SEEN_NOTE } from './format.ts';

/** Fields that are undefined vanish in JSON. */
type Fields = Readonly<Record<string, unknown>>;

export function formatTime(time: number | undefined): string | undefined {
  return time === undefined ? undefined : new Date(time).toISOString().replace('.000Z', 'Z');
}

function unlessEmpty<T extends object>(value: T): T | undefined {
  return Object.values(value).some((each) => each !== undefined) ? value : undefined;
}

function managedFieldsOf({ taintsWritten, cordonWritten }: Node): Fields[] | undefined {
  const entryOf = (field: string, write: FieldWrite | undefined): Fields[] => {
    if (!write) return [];
    const owned = { [field]: {}, [OTHER_FIELDS]: write.isExact ? undefined : {} };
    return [{ manager: write.manager, time: formatTime(write.time), fieldsV1: { 'f:spec': owned } }];
  };
  return unlessEmpty([...entryOf(TAINTS_FIELD, taintsWritten), ...entryOf(CORDON_FIELD, cordonWritten)]);
}

function metadataOf(record: ClusterRecord): Fields {
  const { name, namespace, uid, labels, annotations, created, deleting, owner, origin } = record;
  const defects = origin?.defects?.map(({ rule, path, message, fix, tolerations }) => ({
    rule,
    path,
    message,
    fix,
    tolerations,
  }));
  return {
    name,
    namespace: namespace || undefined,
    uid: uid || undefined,
    creationTimestamp: formatTime(created),
    deletionTimestamp: formatTime(deleting),
    labels: unlessEmpty(labels),
    annotations: unlessEmpty({
      ...annotations,
      [DEFECTS_NOTE]: JSON.stringify(defects),
      [CUSTOM_NOTE]: JSON.stringify(isController(record) ? record.custom : undefined),
      [SEEN_NOTE]: JSON.stringify(isNode(record) ? record.taintsSeen : undefined),
    }),
    ownerReferences: owner && [{ ...owner, controller: true }],
    managedFields: isNode(record) ? managedFieldsOf(record) : undefined,
  };
}

function nodeBody({
  taints,
  unschedulable,
  providerID,
  allocatable,
  conditions,
  images,
  kubeletVersion,
  declaredFeatures,
}: Node): Fields {
  const amounts =
    allocatable &&
    Object.entries(allocatable).map(([name, amount]) => [name, toQuantity(name, amount)] as const);
  return {
    spec: { taints: unlessEmpty(taints), unschedulable: unschedulable || undefined, providerID },
    status: {
      allocatable: amounts && Object.fromEntries(amounts),
      conditions: unlessEmpty(conditions),
      nodeInfo: unlessEmpty({ kubeletVersion }),
      declaredFeatures,
      images: images?.hashes.map((hash, index) => ({ names: [hash], sizeBytes: images.sizes[index] })),
    },
  };
}

function containerStatusesOf({ spec, waiting, resize }: Pod): Fields {
  const held = resize?.statuses ?? [];
  const isHeld = !waiting || held.some(({ name }) => name === waiting.container);
  const statuses = (isHeld ? held : [...held, { name: waiting.container }]).map((status) =>
    waiting && status.name === waiting.container
      ? { ...status, state: { waiting: { reason: waiting.reason, message: waiting.message } } }
      : status,
  );
  const isInit = (status: { name?: string }): boolean =>
    spec.fields.initContainers?.some(({ name }) => name === status.name) ?? false;
  return {
    containerStatuses: unlessEmpty(statuses.filter((status) => !isInit(status))),
    initContainerStatuses: unlessEmpty(statuses.filter(isInit)),
  };
}

function podBody(pod: Pod & Partial<FailedPod>): Fields {
  const { phase, ready, nominatedNodeName, unscheduled, resize, disruption, written } = pod;
  const conditions = [
    ready && { type: 'Ready', status: 'True' },
    unscheduled && {
      type: 'PodScheduled',
      status: 'False',
      reason: unscheduled.reason,
      message: unscheduled.message,
      lastTransitionTime: formatTime(unscheduled.since),
    },
    resize?.infeasible && { type: 'PodResizePending', status: 'True', reason: 'Infeasible' },
    disruption && {
      type: 'DisruptionTarget',
      status: 'True',
      reason: DISRUPTION_REASONS[disruption.cause],
      lastTransitionTime: formatTime(disruption.time),
    },
  ].filter(Boolean);
  return {
    // A manifest goes through admission again when it is read.
    spec: specFieldsOf(written ? { ...pod, spec: written } : pod),
    status: unlessEmpty({
      phase,
      ...pod.failure,
      conditions: unlessEmpty(conditions),
      startTime: formatTime(pod.started),
      nominatedNodeName,
      resourceClaimStatuses: pod.madeClaims,
      ...resize?.podLevel,
      ...containerStatusesOf(pod),
    }),
  };
}

function controllerBody({
  kind,
  template,
  replicas,
  selector,
  suspended,
  rollout: { strategy, ...rollout },
  updateRevision,
  claimTemplates,
  conditions,
  custom,
}: Controller): Fields {
  const suspend = suspended || undefined;
  const job = { parallelism: replicas, completions: rollout.completions, template };
  const claims = unlessEmpty(claimTemplates);
  const status = unlessEmpty({ conditions: unlessEmpty(conditions), updateRevision });
  if (custom) {
    // A template is found by its list of containers.
    const found = { ...template, spec: { containers: [], ...template.spec } };
    const canary = strategy?.rollingUpdate;
    return {
      spec: { replicas, selector, suspend, paused: rollout.paused, strategy: { canary }, template: found },
      status,
    };
  }
  if (kind === 'CronJob') return { spec: { suspend, jobTemplate: { spec: job } } };
  if (kind === 'Job') return { spec: { suspend, ...job }, status };
  const written = kind === 'ReplicationController' ? selector?.matchLabels : selector;
  const updating = { ...rollout, [kind === 'Deployment' ? 'strategy' : 'updateStrategy']: strategy };
  return {
    spec: { replicas, selector: written, template, volumeClaimTemplates: claims, ...updating },
    status,
  };
}

const META_FIELDS = new Set(
  'kind apiVersion namespace name uid labels annotations created deleting owner origin'.split(' '),
);

function plainBody(record: Plain): Fields {
  return Object.fromEntries(Object.entries(record).filter(([field]) => !META_FIELDS.has(field)));
}

function bodyOf(record: ClusterRecord): Fields {
  if (isController(record)) return controllerBody(record);
  if (isPod(record)) return podBody(record);
  return isNode(record) ? nodeBody(record) : plainBody(record);
}

/** A Kubernetes object that projects to this record again. It can hold nothing that the record does not. */
export function toObject(record: ClusterRecord): Fields {
  return {
    apiVersion: record.apiVersion,
    kind: record.kind,
    metadata: metadataOf(record),
    ...bodyOf(record),
  };
}
