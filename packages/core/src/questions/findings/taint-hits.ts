import type { View } from '../../cluster/view.ts';
import type { Node } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { classOfTaint, formatTaint } from '../../model/taints/identity.ts';
import { atEntry, type Hit } from './rule.ts';

export interface TaintHit extends Hit {
  readonly node: Node;
  readonly taint: Taint;
}

export function allNodes(view: View): readonly Node[] {
  return view.nodes;
}

/** A hit for each of the node's taints that passes the test, with the taint as its cause. */
export function taintHits(node: Node, test: (taint: Taint) => boolean): TaintHit[] {
  return node.taints.flatMap((taint, index) =>
    test(taint)
      ? { cause: formatTaint(classOfTaint(taint)), objects: [atEntry(node, index)], node, taint }
      : [],
  );
}
