import { podSpecPath } from '../../../cluster/projection/project-controller.ts';
import { isControllerKind } from '../../../model/kinds.ts';
import { isObject } from '../../../model/shapes/shape.ts';
import { valueAt, type FieldPath } from '../../../providers/pools/owner-link.ts';
import { fieldDefects, missingTemplate } from './field-defects.ts';
import { placementDefects } from './placement-defects.ts';
import type { RawDefect } from './raw-defect.ts';
import { taintDefects } from './taint-defects.ts';
import { misplacedTolerations, tolerationDefects } from './toleration-defects.ts';

function podSpecPathOf(kind: string, object: unknown): FieldPath | undefined {
  const path = podSpecPath(kind);
  const hasPods =
    kind === 'Pod' || isControllerKind(kind) || valueAt(object, [...path, 'containers']) !== undefined;
  return hasPods ? path : undefined;
}

/** What is wrong with an object's taints, tolerations and placement as they were written. Accepts any value. */
export function defectsOf(kind: string, object: unknown): RawDefect[] {
  if (kind === 'RuntimeClass') return tolerationDefects(object, ['scheduling', 'tolerations']);
  const path = podSpecPathOf(kind, object);
  if (!path) return taintDefects(kind, object);
  const isStored = Boolean(valueAt(object, ['metadata', 'uid']));
  return [
    ...tolerationDefects(object, [...path, 'tolerations']),
    ...misplacedTolerations(object, path),
    ...fieldDefects(kind, object, path),
    ...(isStored ? [] : [...placementDefects(object, path), ...missingTemplate(object, path)]),
  ];
}

/** A node's taints or a pod's tolerations: where they are, and which of them its record keeps. */
export function entryListOf(
  kind: string,
  object: unknown,
): { path: FieldPath; indexes: number[] } | undefined {
  const path = kind === 'Node' ? ['spec', 'taints'] : [...podSpecPath(kind), 'tolerations'];
  const list = valueAt(object, path);
  if (!Array.isArray(list) || list.length === 0) return undefined;
  return { path, indexes: list.flatMap((entry, index) => (isObject(entry) ? [index] : [])) };
}
