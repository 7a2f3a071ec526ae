import { managerOf } from '../../model/manager.ts';
import type { Plain } from '../../model/records.ts';
import { valueAt, type FieldPath } from '../../model/field-path.ts';
import { setField, testField, toOperations, type Operation, type Step } from '../../wording/json-patch.ts';

/** An entry is addressed by its position, so the patch also tests that it is still the same entry. */
function entryTest(object: Plain, path: FieldPath): Step[] {
  if (typeof path.at(-2) !== 'number') return [];
  return [testField(object, [...path.slice(0, -1), object.kind === 'ClusterClass' ? 'class' : 'name'])];
}

/** Cluster API refuses an empty `controlPlane`, so that goes with its last field. */
function removal(object: Plain, list: FieldPath): Step[] {
  const holder = list.slice(0, -1);
  const isLast = holder.at(-1) === 'controlPlane' && Object.keys(valueAt(object, holder) ?? {}).length === 1;
  const path = isLast && object.kind === 'Cluster' ? holder : list;
  return [testField(object, path), { op: 'remove', path }];
}

/** Replaces a list, and fails if someone has changed it since it was read. An empty list is left out. */
export function listPatch(object: Plain, path: FieldPath, list: readonly unknown[]): Operation[] {
  const steps = list.length > 0 ? setField(object, path, list) : removal(object, path);
  return toOperations([], [...entryTest(object, path), ...steps]);
}

export function managerWarnings(object: Plain): string[] {
  const tool = managerOf(object)?.tool;
  return tool
    ? [`${tool} manages this ${object.kind}. Make the same change in its source, or it will be undone.`]
    : [];
}
