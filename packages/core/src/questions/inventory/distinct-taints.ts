import { memoize } from '../../base/memoize.ts';
import type { Node } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { classOfTaint, formatTaint } from '../../model/taints/identity.ts';

export interface DistinctTaint {
  /** kubectl's form of `taint`. */
  readonly text: string;
  /** As `classOfTaint` gives it. */
  readonly taint: Taint;
  /** Each node that has it, with the taint as that node has it. */
  readonly holders: readonly (readonly [Node, Taint])[];
}

/** By `text`. */
export const distinctTaintsOf = memoize((nodes: readonly Node[]): ReadonlyMap<string, DistinctTaint> => {
  const distinct = new Map<string, DistinctTaint & { holders: [Node, Taint][] }>();
  for (const node of nodes) {
    for (const held of node.taints) {
      const taint = classOfTaint(held);
      const text = formatTaint(taint);
      if (!distinct.get(text)?.holders.push([node, held]))
        distinct.set(text, { text, taint, holders: [[node, held]] });
    }
  }
  return distinct;
});
