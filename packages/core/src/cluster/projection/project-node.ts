import { intern, internDerived, NONE } from '../../base/intern.ts';
import { changedNode } from '../../model/layout.ts';
import { parseResources } from '../../model/quantity.ts';
import type { FieldWrite, Node, NodeImages } from '../../model/records.ts';
import { CORDON_FIELD, TAINTS_FIELD } from '../../model/shapes/managed-fields.ts';
import type { node } from '../../model/shapes/node.ts';
import type { Read } from '../../model/shapes/shape.ts';
import type { Taint } from '../../model/taint.ts';
import { parseTime, projectMeta, type Identity } from './project-meta.ts';
import { sharedName } from './shared-name.ts';

function internTaints(taints: readonly Taint[] | undefined): readonly Taint[] {
  return taints?.length ? intern('taints', taints) : NONE;
}

function imagesOf(status: Read<typeof node>['status']): NodeImages | undefined {
  const hashes: number[] = [];
  const sizes: number[] = [];
  for (const { names = NONE, sizeBytes = 0 } of status?.images ?? NONE) {
    for (const hash of names) {
      hashes.push(hash);
      sizes.push(sizeBytes);
    }
  }
  return hashes.length > 0 ? { hashes, sizes } : undefined;
}

/** Managers that apply the same value own it together. The earliest made it so. */
function writeOf(metadata: Read<typeof node>['metadata'], field: string): FieldWrite | undefined {
  let first: FieldWrite | undefined;
  for (const { manager, time: text, fieldsV1 } of metadata?.managedFields ?? NONE) {
    const owned = Object.keys(fieldsV1?.['f:spec'] ?? NONE);
    const time = owned.includes(field) ? parseTime(text) : undefined;
    if (manager !== undefined && time !== undefined && time < (first?.time ?? Infinity))
      first = { manager, time, isExact: owned.length === 1 };
  }
  return first;
}

export function projectNode({ metadata, spec, status }: Read<typeof node>, identity: Identity): Node {
  // The API server fills in a missing `allocatable` from `capacity`.
  const allocatable = status?.allocatable ?? status?.capacity;
  const meta = projectMeta(metadata, identity);
  return {
    taints: internTaints(spec?.taints),
    ...meta,
    name: sharedName(meta.name),
    kind: 'Node',
    unschedulable: spec?.unschedulable ?? false,
    providerID: spec?.providerID,
    allocatable: allocatable && internDerived('allocatable', allocatable, parseResources),
    conditions: status?.conditions ?? NONE,
    images: imagesOf(status),
    kubeletVersion: status?.nodeInfo?.kubeletVersion,
    declaredFeatures: status?.declaredFeatures && intern('features', status.declaredFeatures),
    taintsWritten: writeOf(metadata, TAINTS_FIELD),
    cordonWritten: writeOf(metadata, CORDON_FIELD),
  };
}

export function withTaints(original: Node, taints: readonly Taint[]): Node {
  return changedNode(original, { taints: internTaints(taints) });
}
