import { isObject } from '../../../model/shapes/shape.ts';

export type Path = readonly (string | number)[];

/** An RFC 6902 operation whose path is not yet text. */
export interface Step {
  readonly op: 'add' | 'remove' | 'replace' | 'test';
  readonly path: Path;
  readonly value?: unknown;
}

export type Operation = Omit<Step, 'path'> & { readonly path: string };

export function toOperations(root: Path, steps: readonly Step[]): Operation[] {
  const escape = (part: string | number): string =>
    `/${String(part).replaceAll('~', '~0').replaceAll('/', '~1')}`;
  return steps.map((step) => ({ ...step, path: [...root, ...step.path].map(escape).join('') }));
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
