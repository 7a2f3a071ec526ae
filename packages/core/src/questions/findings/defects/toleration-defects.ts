import { podSpec as podSpecShape } from '../../../model/shapes/pod.ts';
import type { Toleration } from '../../../model/taint.ts';
import { validateToleration } from '../../../model/taints/validation.ts';
import { formatPath, valueAt, type FieldPath } from '../../../model/field-path.ts';
import type { RawDefect } from './raw-defect.ts';

export function tolerationDefects(object: unknown, path: FieldPath): RawDefect[] {
  const rule = 'invalid-toleration';
  const list = valueAt(object, path) ?? [];
  if (!Array.isArray(list)) {
    return [{ rule, path, message: 'tolerations must be a list', fix: "Start each toleration with '- '." }];
  }
  return list.flatMap((toleration, index) =>
    // The API server reads a null entry as an empty toleration.
    validateToleration(toleration ?? {}).map(({ field, message, fix }) => ({
      rule,
      path: field ? [...path, index, field] : [...path, index],
      message,
      fix,
    })),
  );
}

const INSIDE_POD_SPEC: readonly FieldPath[] = [
  ['affinity'],
  ['affinity', 'nodeAffinity'],
  ['nodeSelector'],
  ['securityContext'],
];
const LISTS_IN_POD_SPEC = ['containers', 'initContainers', 'volumes'];

/** Where a slip of indentation puts a field that belongs in the pod's spec. */
function wrongPlaces(object: unknown, podSpec: FieldPath): FieldPath[] {
  const places: FieldPath[] = INSIDE_POD_SPEC.map((path) => [...podSpec, ...path]);
  for (const [length] of podSpec.entries()) {
    const above = podSpec.slice(0, length);
    places.push(above, [...above, 'metadata']);
  }
  for (const name of LISTS_IN_POD_SPEC) {
    const entries = valueAt(object, [...podSpec, name]);
    if (Array.isArray(entries)) for (const index of entries.keys()) places.push([...podSpec, name, index]);
  }
  return places;
}

export function readTolerations(tolerations: unknown): readonly Toleration[] {
  return podSpecShape.read({ tolerations })?.tolerations ?? [];
}

export function misplacedTolerations(object: unknown, podSpec: FieldPath): RawDefect[] {
  return wrongPlaces(object, podSpec).flatMap((place) => {
    const holder = valueAt(object, place);
    const list = valueAt(holder, ['tolerations']);
    if (!Array.isArray(list) || list.length === 0) return [];
    return {
      rule: 'misplaced-tolerations',
      path: [...place, 'tolerations'],
      message:
        'tolerations do nothing here: strict validation refuses the object, and lenient validation drops them',
      fix: `Move them to ${formatPath([...podSpec, 'tolerations'])}.`,
      tolerations: readTolerations(list),
    };
  });
}
