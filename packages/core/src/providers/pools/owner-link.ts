import { valueAt, type FieldPath } from '../../model/field-path.ts';
import type { ObjectRef } from '../../model/object.ts';
import type { Plain } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';

export interface DeclaredTaint extends Taint {
  readonly propagation?: string;
}

/** One object on the way from a node to its top-most owner. */
export interface OwnerLink extends ObjectRef {
  /** Absent when it is only named by the object below it. */
  readonly object: Plain | undefined;
  /** Where the object holds this pool's taints. Absent when it has no such place. */
  readonly path: FieldPath | undefined;
  /** Absent when it holds no list. */
  readonly taints: readonly DeclaredTaint[] | undefined;
}

export function taintsAt(object: Plain | undefined, path: FieldPath): DeclaredTaint[] | undefined {
  const list = valueAt(object, path) as readonly Partial<DeclaredTaint>[] | undefined;
  return list?.map(({ key = '', value, effect = '', ...rest }) => ({
    key,
    ...(value && { value }),
    effect,
    ...rest,
  }));
}

export function linkTo(ref: ObjectRef, object: Plain | undefined, path: FieldPath | undefined): OwnerLink {
  const { kind, namespace, name } = ref;
  return { kind, namespace, name, object, path, taints: path && taintsAt(object, path) };
}
