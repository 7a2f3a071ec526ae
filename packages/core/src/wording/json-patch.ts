import { isObject } from '../model/shapes/shape.ts';
import { valueAt, type FieldPath } from '../model/field-path.ts';

/** An RFC 6902 operation whose path is not yet text. */
export interface Step {
  readonly op: 'add' | 'remove' | 'replace' | 'test';
  readonly path: FieldPath;
  readonly value?: unknown;
}

export type Operation = Omit<Step, 'path'> & { readonly path: string };

export function toOperations(root: FieldPath, steps: readonly Step[]): Operation[] {
  const escape = (part: string | number): string =>
    `/${String(part).replaceAll('~', '~0').replaceAll('/', '~1')}`;
  return steps.map((step) => ({ ...step, path: [...root, ...step.path].map(escape).join('') }));
}

/** Fails unless the field is as it is in `original`. To the API server, a test for null holds of an absent field. */
export function testField(original: unknown, path: FieldPath): Step {
  return { op: 'test', path, value: valueAt(original, path) ?? null };
}

/** Sets a field, and fails if someone has changed it since `original` was read. */
export function setField(original: unknown, path: FieldPath, value: unknown): Step[] {
  // JSON Patch adds no missing parents, so the patch starts at the first step that is not there.
  const missing = path.findIndex((_, index) => valueAt(original, path.slice(0, index + 1)) === undefined);
  const start = missing === -1 ? path : path.slice(0, missing + 1);
  const nested = path.slice(start.length).reduceRight((inner, step) => ({ [step]: inner }), value);
  return [testField(original, start), { op: 'add', path: start, value: nested }];
}

/**
 * For steps that add a whole list or map only where there is none. Such a step would overwrite one that was made
 * since. The tests belong in commands alone: by RFC 6902, a test of an absent field fails.
 */
export function withAbsenceTests(steps: readonly Step[]): Step[] {
  return steps.flatMap((step) =>
    step.op === 'add' && typeof step.value === 'object' && step.path.at(-1) !== '-'
      ? [testField({}, step.path), step]
      : [step],
  );
}

function applyStep(holder: unknown, { op, path: [key = '', ...rest], value }: Step): unknown {
  const inner = (child: unknown): unknown =>
    rest.length > 0 ? applyStep(child, { op, path: rest, value }) : value;
  const isRemoval = op === 'remove' && rest.length === 0;
  if (Array.isArray(holder)) {
    const items: readonly unknown[] = holder;
    if (key === '-') return [...items, value];
    return isRemoval ? items.toSpliced(Number(key), 1) : items.with(Number(key), inner(items[Number(key)]));
  }
  if (!isObject(holder)) throw new Error(`A patch goes through ${key}, whose parent does not exist`);
  const { [key]: child, ...others } = holder;
  return isRemoval ? others : { ...others, [key]: inner(child) };
}

/** A patched copy. The steps were made from this very value, so their tests hold. `add` on a list only appends. */
export function applySteps(original: unknown, steps: readonly Step[]): unknown {
  return steps.filter(({ op }) => op !== 'test').reduce(applyStep, original);
}
