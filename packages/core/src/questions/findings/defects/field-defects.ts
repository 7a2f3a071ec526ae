import { memoize } from '../../../base/memoize.ts';
import { isControllerKind, KINDS } from '../../../model/kinds.ts';
import { podSpec } from '../../../model/shapes/pod.ts';
import { isObject, type Shape } from '../../../model/shapes/shape.ts';
import { formatPath, valueAt, type FieldPath } from '../../../model/field-path.ts';
import type { RawDefect } from './raw-defect.ts';

const DROPPED = 'strict validation refuses the object, and lenient validation drops the field';

/** Fields that bear on scheduling, by the field above them, whether or not a shape keeps them. */
const ALSO_KNOWN: ReadonlyMap<unknown, readonly string[]> = new Map([
  ['spec', ['priorityClassName', 'preemptionPolicy']],
  ['podAffinity', ['preferredDuringSchedulingIgnoredDuringExecution']],
  ['podAntiAffinity', ['preferredDuringSchedulingIgnoredDuringExecution']],
]);

/** Fields that a slip of indentation moves, each with its place below the pod's spec. Tolerations have their own rule. */
const HOMES: ReadonlyMap<string, string> = new Map([
  ...['nodeSelector', 'affinity', 'topologySpreadConstraints'].map((name) => [name, ''] as const),
  ...['nodeAffinity', 'podAffinity', 'podAntiAffinity'].map((name) => [name, '.affinity'] as const),
  ...['requests', 'limits'].map((name) => [name, '.containers[].resources'] as const),
]);

/** Whether so many letters added, dropped, changed or swapped turn one name into the other. */
function isWithin(slips: number, a: string, b: string): boolean {
  if (a === b) return true;
  if (slips === 0 || Math.abs(a.length - b.length) > slips) return false;
  let same = 0;
  while (a[same] === b[same]) same++;
  const after = (inA: number, inB: number): boolean =>
    isWithin(slips - 1, a.slice(same + inA), b.slice(same + inB));
  const isSwap = a[same] === b[same + 1] && a[same + 1] === b[same];
  return after(1, 0) || after(0, 1) || after(1, 1) || (isSwap && after(2, 2));
}

/** Any other unknown name may be a field of a newer release. */
function isSlipFor(written: string, real: string): boolean {
  const slips = real.length >= 10 ? 2 : Number(real.length >= 4);
  const plain = written.toLowerCase().replaceAll(/[-_ ]/g, '');
  return plain === `${real}s` || isWithin(slips, plain, real.toLowerCase());
}

function unknownField(path: FieldPath, known: readonly string[], podPath: FieldPath): RawDefect[] {
  const written = String(path.at(-1));
  const rule = 'invalid-placement';
  const home = HOMES.get(written);
  if (home !== undefined) {
    const fix = `Move it to ${formatPath(podPath)}${home}.${written}.`;
    return [{ rule, path, message: `the field does not belong here, so ${DROPPED}`, fix }];
  }
  const meant = known.includes(written) ? undefined : known.find((name) => isSlipFor(written, name));
  return meant
    ? [{ rule, path, message: `there is no such field, so ${DROPPED}`, fix: `Write ${meant}.` }]
    : [];
}

/** A dump repeats the same few fields that no shape keeps, thousands of times. */
const harmlessIn = memoize((_shape: Shape) => new Set<string>());
const MOST_HARMLESS = 200;

function walk(shape: Shape, value: unknown, path: FieldPath, podPath: FieldPath): RawDefect[] {
  if (shape.type === 'list' && Array.isArray(value))
    return value.flatMap((each, index) => walk(shape.of, each, [...path, index], podPath));
  if (shape.type !== 'message' || !isObject(value)) return [];
  const { fields } = shape;
  const harmless = harmlessIn(shape);
  const defects: RawDefect[] = [];
  for (const name of Object.keys(value)) {
    const field = Object.hasOwn(fields, name) ? fields[name] : undefined;
    const id = `${path.at(-1)} ${name}`;
    if (field ? typeof value[name] !== 'object' : harmless.has(id)) continue;
    const found = field
      ? walk(field[1], value[name], [...path, name], podPath)
      : unknownField(
          [...path, name],
          [...Object.keys(fields), ...(ALSO_KNOWN.get(path.at(-1)) ?? [])],
          podPath,
        );
    if (!field && found.length === 0 && harmless.size < MOST_HARMLESS) harmless.add(id);
    for (const defect of found) defects.push(defect);
  }
  return defects;
}

/** Fields that were surely meant to be one that scheduling reads. A custom resource may name its own as it likes. */
export function fieldDefects(kind: string, object: unknown, podPath: FieldPath): RawDefect[] {
  const whole: Shape | undefined = isControllerKind(kind) ? KINDS[kind].shape : undefined;
  const spec = whole?.type === 'message' ? whole.fields.spec?.[1] : undefined;
  return spec
    ? walk(spec, valueAt(object, ['spec']), ['spec'], podPath)
    : walk(podSpec, valueAt(object, podPath), podPath, podPath);
}

export const NO_TEMPLATE = 'there is no pod spec, so no pod can be made';

export function missingTemplate(object: unknown, podPath: FieldPath): RawDefect[] {
  if (isObject(valueAt(object, podPath))) return [];
  const fix = 'Add it, or correct its indentation.';
  return [{ rule: 'invalid-placement', path: podPath, message: NO_TEMPLATE, fix }];
}
