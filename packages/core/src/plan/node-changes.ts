import type { View } from '../cluster/view.ts';
import type { Node } from '../model/records.ts';
import { withTaints } from '../projection/project-node.ts';
import { compareText } from '../text/compare.ts';
import { applyChanges, isSameState, taintDifference, type TaintDifference } from './apply-changes.ts';
import { intentsOf, type Plan } from './plan.ts';

/** What a plan does to one node. The difference is between `before` and `written`. */
export interface NodeChange extends TaintDifference {
  readonly before: Node;
  /** As taintmap writes it. */
  readonly written: Node;
  /** Once the controllers have answered. */
  readonly settled: Node;
}

export interface SkippedNode {
  readonly node: string;
  readonly why: 'gone' | 'replaced';
  readonly message: string;
}

export function skippedNode(node: string, why: SkippedNode['why']): SkippedNode {
  const message =
    why === 'gone' ? `node ${node} no longer exists` : `node ${node} was replaced by a new node of that name`;
  return { node, why, message };
}

const CORDON = { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' } as const;

function settle(written: Node): Node {
  const change = written.unschedulable
    ? ({ type: 'add', taint: CORDON } as const)
    : ({ type: 'remove', ...CORDON } as const);
  return withTaints(written, applyChanges(written, [change]).taints);
}

/** The nodes that the plan changes, sorted by name, and those that it names and cannot reach. */
export function nodeChangesOf(view: View, plan: Plan): { changes: NodeChange[]; skipped: SkippedNode[] } {
  const changes: NodeChange[] = [];
  const skipped: SkippedNode[] = [];
  for (const intent of intentsOf(plan).toSorted((a, b) => compareText(a.name, b.name))) {
    const before = view.node(intent.name);
    if (before?.uid !== intent.uid) {
      skipped.push(skippedNode(intent.name, before ? 'replaced' : 'gone'));
      continue;
    }
    const after = applyChanges(before, intent.changes);
    if (isSameState(before, after)) continue;
    const written = { ...withTaints(before, after.taints), unschedulable: after.unschedulable };
    changes.push({
      before,
      written,
      settled: settle(written),
      ...taintDifference(before.taints, after.taints),
    });
  }
  return { changes, skipped };
}
