import {
  apiVersionOf,
  isPod,
  KINDS,
  project,
  projectReplica,
  REPLICA_FIELDS,
  UNSCHEDULED_FIELDS,
  type Kind,
  type Pod,
  type Projection,
} from '@taintmap/core';
import { decodeMessage } from './decode-message.ts';
import { Fingerprinter } from './fingerprint.ts';
import { layoutOf, only, without } from './layout.ts';
import type { Cursor } from './wire.ts';

/** Projects the protobuf message between two positions. */
export type ItemDecoder = (cursor: Cursor, start: number, end: number) => Projection;

/** Enough for the workloads of the largest cluster, in whatever order their pods come. */
const MOST_MODELS = 8192;

export function plainDecoder(kind: Kind): ItemDecoder {
  const layout = layoutOf(KINDS[kind].shape);
  const options = { kind, apiVersion: apiVersionOf(kind) };
  return (cursor, start, end) => project(decodeMessage(cursor, layout, start, end), options);
}

/**
 * Most pods differ from an earlier one only in a few fields, such as their name and node. Such a pod is recognised
 * by its bytes, and only those fields are decoded.
 */
function replicaDecoder(): ItemDecoder {
  const decodeWhole = plainDecoder('Pod');
  const whole = layoutOf(KINDS.Pod.shape);
  const own = only(whole, REPLICA_FIELDS);
  const shared = without(whole, [...REPLICA_FIELDS, ...UNSCHEDULED_FIELDS]);
  const fingerprinter = new Fingerprinter();
  const models = new Map<string, Pod>();
  // A list has a workload's pods side by side, and comparing is quicker than hashing.
  let lastKey = '';
  let model: Pod | undefined;
  return (cursor, start, end) => {
    const key = fingerprinter.of(cursor, shared, start, end);
    if (key !== lastKey) model = models.get((lastKey = key));
    const record = model && projectReplica(model, decodeMessage(cursor, own, start, end));
    if (record) return { type: 'record', record };
    const projection = decodeWhole(cursor, start, end);
    if (projection.type === 'record' && isPod(projection.record)) {
      if (models.size === MOST_MODELS) models.clear();
      models.set(key, (model = projection.record));
    }
    return projection;
  };
}

/** For one list or one watch: what it remembers goes when that ends. */
export function itemDecoder(kind: Kind): ItemDecoder {
  return kind === 'Pod' ? replicaDecoder() : plainDecoder(kind);
}
