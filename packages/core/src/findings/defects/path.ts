import type { Defect } from '../../model/object.ts';
import { isObject } from '../../projection/shape.ts';

/** From an object's root. */
export type Path = readonly (string | number)[];

/** A defect whose place in the file has not been looked up. */
export type RawDefect = Omit<Defect, 'path' | 'line'> & { readonly path: Path };

export function valueAt(root: unknown, path: Path): unknown {
  let value = root;
  for (const step of path) {
    if (Array.isArray(value) && typeof step === 'number') value = value[step];
    else value = isObject(value) ? value[step] : undefined;
  }
  return value;
}

/** `spec.tolerations[0].value`. */
export function formatPath(path: Path): string {
  return path
    .map((step, index) => (typeof step === 'number' ? `[${step}]` : index > 0 ? `.${step}` : step))
    .join('');
}
