import { apiVersionOf, isControllerKind, KINDS, knownKind, type Kind } from '../../model/kinds.ts';
import type { ObjectRef, Origin } from '../../model/object.ts';
import type { ClusterRecord, FailedPod, Plain } from '../../model/records.ts';
import { isObject, text } from '../../model/shapes/shape.ts';
import { projectController, type ControllerFields } from './project-controller.ts';
import { projectCustom } from './project-custom.ts';
import { projectMeta, type Identity, type Metadata } from './project-meta.ts';
import { projectNode } from './project-node.ts';
import { projectFailed, projectPod } from './project-pod.ts';

export { projectReplica, REPLICA_FIELDS, UNSCHEDULED_FIELDS } from './project-replica.ts';

export interface ProjectOptions {
  /** For the items of a typed list, which do not name their own. */
  readonly kind?: string;
  readonly apiVersion?: string;
  /** For an object that names none. `default` unless given. */
  readonly namespace?: string;
  readonly origin?: Origin;
}

export type Projection =
  /** `more`: the other groups of pods of a custom resource. `version`: a node's `resourceVersion`. */
  | {
      readonly type: 'record';
      readonly record: ClusterRecord;
      readonly more?: readonly ClusterRecord[];
      readonly version?: number;
    }
  /** A pod that has finished. An earlier record of it has to go. */
  | { readonly type: 'finished'; readonly ref: ObjectRef; readonly failed?: FailedPod }
  /** Not a kind that taintmap reads, or an object with no name. */
  | { readonly type: 'skipped' };

const SKIPPED: Projection = { type: 'skipped' };

function named(record: ClusterRecord): Projection {
  return record.name === '' ? SKIPPED : { type: 'record', record };
}

function projectKnown(kind: Kind, raw: unknown, identity: Identity): Projection {
  if (kind === 'Pod') {
    const fields = KINDS.Pod.shape.read(raw) ?? {};
    const pod = projectPod(fields, identity);
    if (pod) return named(pod);
    const { namespace = identity.namespace, name = '' } = fields.metadata ?? {};
    return { type: 'finished', ref: { kind, namespace, name }, failed: projectFailed(fields, identity) };
  }
  if (kind === 'Node') {
    const fields = KINDS.Node.shape.read(raw) ?? {};
    const version = Number(fields.metadata?.resourceVersion) || undefined;
    const projection = named(projectNode(fields, identity));
    return projection.type === 'record' && version ? { ...projection, version } : projection;
  }
  if (isControllerKind(kind)) {
    const fields: ControllerFields = KINDS[kind].shape.read(raw) ?? {};
    return named(projectController(fields, identity));
  }
  const { metadata, ...body }: { readonly metadata?: Metadata } = KINDS[kind].shape.read(raw) ?? {};
  const { only } = KINDS[kind];
  if (only && metadata?.name !== only.name) return SKIPPED;
  return named(Object.assign(projectMeta(metadata, identity), body) as Plain);
}

/** Turns a Kubernetes object into a small typed record, and drops the rest. Accepts any value. */
export function project(raw: unknown, options: ProjectOptions = {}): Projection {
  if (!isObject(raw)) return SKIPPED;
  const kind = text.read(raw.kind) ?? options.kind ?? '';
  const apiVersion = text.read(raw.apiVersion) ?? options.apiVersion;
  const { namespace = 'default', origin } = options;
  const known = knownKind(kind, apiVersion);
  if (known) {
    return projectKnown(known, raw, {
      kind: known,
      apiVersion: apiVersion ?? apiVersionOf(known),
      namespace: KINDS[known].namespaced ? namespace : '',
      origin,
    });
  }
  const [record, ...more] =
    kind === '' ? [] : projectCustom(raw, { kind, apiVersion: apiVersion ?? '', namespace, origin });
  return record ? { type: 'record', record, more } : SKIPPED;
}
