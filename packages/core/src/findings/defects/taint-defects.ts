import { validateTaints } from '../../taints/validation.ts';
import { valueAt, type Path, type RawDefect } from './path.ts';

const rule = 'invalid-taint';

/** A key and effect must be unique across all the lists of one object. */
const TAINT_LISTS = new Map<string, readonly Path[]>([
  ['Node', [['spec', 'taints']]],
  ['NodePool', ['taints', 'startupTaints'].map((name) => ['spec', 'template', 'spec', name])],
  ['NodeClaim', ['taints', 'startupTaints'].map((name) => ['spec', name])],
]);

export function taintDefects(kind: string, object: unknown): RawDefect[] {
  const defects: RawDefect[] = [];
  const entries: { path: Path; taint: unknown }[] = [];
  for (const path of TAINT_LISTS.get(kind) ?? []) {
    const list = valueAt(object, path) ?? [];
    if (Array.isArray(list))
      for (const [index, taint] of list.entries()) entries.push({ path: [...path, index], taint });
    else defects.push({ rule, path, message: 'taints must be a list', fix: "Start each taint with '- '." });
  }
  for (const { index, field, message, fix } of validateTaints(entries.map(({ taint }) => taint))) {
    defects.push({ rule, path: [...(entries[index]?.path ?? []), ...(field ? [field] : [])], message, fix });
  }
  return defects;
}
