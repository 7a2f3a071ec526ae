import {
  ALL_KINDS,
  DEFECT_RULES,
  dictionary,
  isController,
  isNode,
  isObject,
  parseTime,
  parseVersion,
  UserError,
  type ClusterRecord,
  type Coverage,
  type CustomPart,
  type Defect,
  type Kind,
  type Labels,
} from '@taintmap/core';
import { readTolerations } from '@taintmap/core/findings/defects';
import { broken } from '../refusals.ts';

export const SNAPSHOT_VERSION = 1;

/** The List's one extra field. */
export const HEADER_FIELD = 'taintmap';
/** On a node: when each taint was first seen, as JSON. */
export const SEEN_NOTE = 'taintmap/snapshot-taints-seen';
/** On an object from a file: the mistakes that its fields no longer show, as JSON. */
export const DEFECTS_NOTE = 'taintmap/snapshot-defects';

/** On a custom resource, which is saved in a Deployment's form: where its template really is, as JSON. */
export const CUSTOM_NOTE = 'taintmap/snapshot-custom';

export interface SnapshotHeader {
  /** The "now" of the view that was saved, in milliseconds since the epoch. */
  readonly time: number;
  readonly poolLabels: readonly string[];
  /** Absent where it was not known. */
  readonly kubernetesVersion: string | undefined;
  readonly coverage: Readonly<Partial<Record<Kind, Coverage>>>;
}

function texts(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((each) => typeof each === 'string') : [];
}

function readCoverage(value: unknown): Coverage {
  const { state, reason, namespaces } = isObject(value) ? value : dictionary<unknown>();
  if (state === 'complete') return { state };
  const why = typeof reason === 'string' ? reason : 'the snapshot does not hold them all';
  if (state !== 'partial') return { state: 'unknown', reason: why };
  return { state, reason: why, ...(namespaces !== undefined && { namespaces: texts(namespaces) }) };
}

/** Undefined for a list that is not a snapshot. */
export function readSnapshotHeader(
  file: string,
  list: Readonly<Record<string, unknown>>,
): SnapshotHeader | undefined {
  const header = list[HEADER_FIELD];
  if (!isObject(header)) return undefined;
  const { version, coverage } = header;
  if (typeof version === 'number' && version > SNAPSHOT_VERSION) {
    throw new UserError(
      'invalid-input',
      `${file} is a snapshot in format version ${version}, and this taintmap reads up to version ${SNAPSHOT_VERSION}.`,
      'Upgrade taintmap, or take the snapshot again with this one.',
    );
  }
  const time = typeof header.time === 'string' ? parseTime(header.time) : undefined;
  if (version !== SNAPSHOT_VERSION || time === undefined || !isObject(coverage)) {
    throw broken(
      file,
      undefined,
      "the snapshot's version, time or coverage is missing",
      'Take the snapshot again.',
    );
  }
  return {
    time,
    poolLabels: texts(header.poolLabels),
    kubernetesVersion: parseVersion(header.kubernetesVersion),
    coverage: Object.fromEntries(ALL_KINDS.map((kind) => [kind, readCoverage(coverage[kind])])),
  };
}

function parseNote(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? 'null');
  } catch {
    return undefined;
  }
}

function readSeen(value: unknown): Record<string, number> {
  const entries = Object.entries(isObject(value) ? value : {});
  return Object.fromEntries(
    entries.filter((entry): entry is [string, number] => typeof entry[1] === 'number'),
  );
}

function isDefect(value: unknown): value is Defect {
  if (!isObject(value) || texts([value.path, value.message, value.fix]).length < 3) return false;
  return DEFECT_RULES.some((rule) => rule === value.rule);
}

function readCustom(value: unknown): CustomPart | undefined {
  const { resource, path, form, workloadRef } = isObject(value) ? value : dictionary<unknown>();
  if (typeof resource !== 'string' || !Array.isArray(path)) return undefined;
  const [kind, name] = texts(isObject(workloadRef) ? [workloadRef.kind, workloadRef.name] : []);
  return {
    resource,
    form: form === 'placement' || form === 'unread' ? form : 'template',
    path: path.filter((step) => typeof step === 'string' || typeof step === 'number'),
    ...(kind && name && { workloadRef: { kind, name } }),
  };
}

/** Moves what a snapshot keeps in annotations back to where the record had it. */
export function withSnapshotNotes(record: ClusterRecord): ClusterRecord {
  if (!(record.annotations[SEEN_NOTE] ?? record.annotations[DEFECTS_NOTE] ?? record.annotations[CUSTOM_NOTE]))
    return record;
  const { [SEEN_NOTE]: seen, [DEFECTS_NOTE]: noted, [CUSTOM_NOTE]: custom, ...rest } = record.annotations;
  const annotations: Labels = dictionary(rest);
  const list = parseNote(noted);
  const defects = (Array.isArray(list) ? list : [])
    .filter(isDefect)
    .map(({ rule, path, message, fix, tolerations }) => ({
      rule,
      path,
      message,
      fix,
      ...(tolerations && { tolerations: readTolerations(tolerations) }),
      line: record.origin?.line,
    }));
  const origin = record.origin && defects.length > 0 ? { ...record.origin, defects } : record.origin;
  const restored = { ...record, annotations, origin };
  if (isController(restored) && custom) return { ...restored, custom: readCustom(parseNote(custom)) };
  return isNode(restored) && seen ? { ...restored, taintsSeen: readSeen(parseNote(seen)) } : restored;
}
