import { kubectl } from '../../base/text/shell.ts';
import { KINDS } from '../../model/kinds.ts';
import { managerOf } from '../../model/manager.ts';
import type { Plain } from '../../model/records.ts';
import { valueAt, type FieldPath } from '../../providers/pools/owner-link.ts';
import type { PatchOperation } from './request.ts';

function pointer(path: FieldPath): string {
  return `/${path.join('/')}`;
}

/** An entry is addressed by its position, so the patch also tests that it is still the same entry. */
function entryGuard(object: Plain, path: FieldPath): PatchOperation[] {
  if (typeof path.at(-2) !== 'number') return [];
  const field = [...path.slice(0, -1), object.kind === 'ClusterClass' ? 'class' : 'name'];
  return [{ op: 'test', path: pointer(field), value: valueAt(object, field) }];
}

/** Replaces a list, and fails if someone has changed it since it was read. An empty list is left out. */
export function guardedPatch(object: Plain, path: FieldPath, list: readonly unknown[]): PatchOperation[] {
  // JSON Patch adds no missing parents, so the patch starts at the first step that is not there.
  const missing = path.findIndex((_, index) => valueAt(object, path.slice(0, index + 1)) === undefined);
  const start = missing === -1 ? path : path.slice(0, missing + 1);
  const value = path.slice(start.length).reduceRight<unknown>((inner, step) => ({ [step]: inner }), list);
  return [
    ...entryGuard(object, path),
    { op: 'test', path: pointer(start), value: valueAt(object, start) ?? null },
    list.length > 0 ? { op: 'add', path: pointer(start), value } : { op: 'remove', path: pointer(start) },
  ];
}

export function patchCommand(
  object: Plain,
  patch: readonly PatchOperation[],
  context: string | undefined,
): string {
  const { resource, group } = KINDS[object.kind];
  // Paths differ between versions, so the command names the version that was read.
  const version = object.apiVersion.slice(object.apiVersion.indexOf('/') + 1);
  return kubectl(
    context,
    ...(object.namespace ? [`--namespace=${object.namespace}`] : []),
    'patch',
    `${resource}.${version}.${group}/${object.name}`,
    '--type=json',
    '--patch',
    JSON.stringify(patch),
  );
}

export function managerWarnings(object: Plain): string[] {
  const tool = managerOf(object)?.tool;
  return tool
    ? [`${tool} manages this ${object.kind}. Make the same change in its source, or it will be undone.`]
    : [];
}
