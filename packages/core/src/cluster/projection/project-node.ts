import { intern, internDerived, NONE } from '../../base/intern.ts';
import { changedNode } from '../../model/layout.ts';
import { parseResources } from '../../model/quantity.ts';
import type { Node, NodeImages } from '../../model/records.ts';
import type { node } from '../../model/shapes/node.ts';
import type { Read } from '../../model/shapes/shape.ts';
import type { Taint } from '../../model/taint.ts';
import { projectMeta, type Identity } from './project-meta.ts';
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
  };
}

export function withTaints(original: Node, taints: readonly Taint[]): Node {
  return changedNode(original, { taints: internTaints(taints) });
}
