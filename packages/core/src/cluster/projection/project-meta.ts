import { intern } from '../../base/intern.ts';
import type { Meta, Origin } from '../../model/object.ts';
import type { Labels } from '../../model/selector.ts';
import type { metadata } from '../../model/shapes/metadata.ts';
import { dictionary, type Read } from '../../model/shapes/shape.ts';

export type Metadata = Read<typeof metadata>;

/** What an object's own fields may not say. */
export interface Identity {
  readonly kind: string;
  readonly apiVersion: string;
  /** For an object that names none. The empty string for a kind that has none. */
  readonly namespace: string;
  readonly origin: Origin | undefined;
}

export const NO_LABELS: Labels = Object.freeze(dictionary<string>());

export function parseTime(text: string | undefined): number | undefined {
  const time = text === undefined ? Number.NaN : Date.parse(text);
  return Number.isNaN(time) ? undefined : time;
}

export function internLabels(labels: Labels | undefined): Labels {
  return labels ? intern('labels', labels) : NO_LABELS;
}

export function projectMeta(fields: Metadata | undefined, identity: Identity): Meta {
  const owners = fields?.ownerReferences;
  const owner = owners?.find((reference) => reference.controller) ?? owners?.[0];
  return {
    kind: identity.kind,
    apiVersion: identity.apiVersion,
    namespace: identity.namespace && (fields?.namespace ?? identity.namespace),
    name: fields?.name ?? fields?.generateName ?? '',
    uid: fields?.uid ?? '',
    labels: internLabels(fields?.labels),
    annotations: internLabels(fields?.annotations),
    created: parseTime(fields?.creationTimestamp),
    deleting: parseTime(fields?.deletionTimestamp),
    owner:
      owner &&
      intern('owner', { apiVersion: owner.apiVersion ?? '', kind: owner.kind ?? '', name: owner.name ?? '' }),
    origin: identity.origin,
  };
}
