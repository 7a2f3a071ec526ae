import { isObject } from './shapes/shape.ts';

/** The keys and list positions that lead from an object's root to one of its fields. */
export type FieldPath = readonly (string | number)[];

/** `spec.workers.machinePools[0].taints`. */
export function formatPath(path: FieldPath): string {
  return path
    .map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`))
    .join('')
    .slice(1);
}

export function valueAt(root: unknown, path: FieldPath): unknown {
  let value = root;
  for (const step of path) {
    if (typeof step === 'number') value = Array.isArray(value) ? value[step] : undefined;
    else value = isObject(value) ? value[step] : undefined;
  }
  return value;
}

/** An object that holds only this value. A list on the way has just the one item that leads to it. */
export function nestedAt(path: FieldPath, value: unknown): unknown {
  return path.reduceRight((inner, key) => (typeof key === 'number' ? [inner] : { [key]: inner }), value);
}
