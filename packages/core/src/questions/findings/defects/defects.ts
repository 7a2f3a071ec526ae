import { findTemplates, type FoundTemplate } from '../../../cluster/projection/custom-templates.ts';
import { podSpecPath } from '../../../cluster/projection/project-controller.ts';
import { isControllerKind, knownKind } from '../../../model/kinds.ts';
import { isObject, text } from '../../../model/shapes/shape.ts';
import { valueAt, type FieldPath } from '../../../model/field-path.ts';
import { fieldDefects, missingTemplate } from './field-defects.ts';
import { placementDefects } from './placement-defects.ts';
import type { RawDefect } from './raw-defect.ts';
import { taintDefects } from './taint-defects.ts';
import { misplacedTolerations, tolerationDefects } from './toleration-defects.ts';

function podDefects(kind: string, object: unknown, path: FieldPath): RawDefect[] {
  const isStored = Boolean(valueAt(object, ['metadata', 'uid']));
  return [
    ...tolerationDefects(object, [...path, 'tolerations']),
    ...misplacedTolerations(object, path),
    ...fieldDefects(kind, object, path),
    ...(isStored ? [] : [...placementDefects(object, path), ...missingTemplate(object, path)]),
  ];
}

/** What stands above a nested template is the operator's own, and may well be tolerations. */
function customDefects(kind: string, object: unknown, { form, path }: FoundTemplate): RawDefect[] {
  if (form !== 'template') return tolerationDefects(object, [...path, 'tolerations']);
  return podDefects(kind, object, path).filter(
    (defect) => path.length <= 3 || defect.path.length >= path.length,
  );
}

/** What is wrong with an object's taints, tolerations and placement as they were written. Accepts any value. */
export function defectsOf(kind: string, object: unknown): RawDefect[] {
  if (kind === 'RuntimeClass') return tolerationDefects(object, ['scheduling', 'tolerations']);
  if (kind === 'Pod' || isControllerKind(kind)) return podDefects(kind, object, podSpecPath({ kind }));
  if (knownKind(kind) || !isObject(object)) return taintDefects(kind, object);
  const templates = findTemplates(kind, text.read(object.apiVersion) ?? '', object);
  return [...taintDefects(kind, object), ...templates.flatMap((found) => customDefects(kind, object, found))];
}

/** A node's taints or a pod's tolerations: where they are, and which of them its record keeps. */
export function entryListOf(
  kind: string,
  object: unknown,
): { path: FieldPath; indexes: number[] } | undefined {
  const path = kind === 'Node' ? ['spec', 'taints'] : [...podSpecPath({ kind }), 'tolerations'];
  const list = valueAt(object, path);
  if (!Array.isArray(list) || list.length === 0) return undefined;
  return { path, indexes: list.flatMap((entry, index) => (isObject(entry) ? [index] : [])) };
}
