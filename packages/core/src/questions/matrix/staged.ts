import type { Node } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import type { Views } from './spec.ts';

export interface TaintChange {
  readonly before: readonly Taint[];
  readonly after: readonly Taint[];
}

/** The distinct ways in which the plan changes these nodes' taints. */
export function taintChangesOf({ current, planned }: Views, nodes: readonly Node[]): TaintChange[] {
  if (current.nodes === planned.nodes) return [];
  const seen = new Map<readonly Taint[], Set<readonly Taint[]>>();
  for (const { name, taints: after } of nodes) {
    const before = current.node(name)?.taints ?? after;
    if (before !== after) seen.set(before, (seen.get(before) ?? new Set<readonly Taint[]>()).add(after));
  }
  return [...seen].flatMap(([before, afters]) => [...afters].map((after) => ({ before, after })));
}
