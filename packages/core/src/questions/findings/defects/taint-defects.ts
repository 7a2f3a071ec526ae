import { isObject } from '../../../model/shapes/shape.ts';
import { validateTaints } from '../../../model/taints/validation.ts';
import { valueAt, type FieldPath } from '../../../model/field-path.ts';
import { declaredTaintDefects } from '../../../providers/pools/validate-declared.ts';
import type { RawDefect } from './raw-defect.ts';

const rule = 'invalid-taint';
const NODE_TAINTS: FieldPath = ['spec', 'taints'];

export function taintDefects(kind: string, object: unknown): RawDefect[] {
  if (kind !== 'Node') {
    // The items of a typed list do not name their kind.
    const defects = isObject(object) ? declaredTaintDefects({ ...object, kind }) : [];
    return defects.map(({ steps, message, fix }) => ({ rule, path: steps, message, fix }));
  }
  const taints = valueAt(object, NODE_TAINTS) ?? [];
  if (!Array.isArray(taints)) {
    return [
      { rule, path: NODE_TAINTS, message: 'taints must be a list', fix: "Start each taint with '- '." },
    ];
  }
  return validateTaints(taints).map(({ index, field, message, fix }) => ({
    rule,
    path: [...NODE_TAINTS, index, ...(field ? [field] : [])],
    message,
    fix,
  }));
}
