import { compareText } from '../../base/compare.ts';
import { withTaints } from '../../cluster/projection/project-node.ts';
import type { View } from '../../cluster/view.ts';
import { reconcileEdit } from '../../kubernetes/controllers/node-lifecycle.ts';
import { changedNode } from '../../model/layout.ts';
import type { Node } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { taintId } from '../../model/taints/identity.ts';
import { durabilityOf, type Durability } from '../../providers/pools/durability.ts';
import {
  applyChanges,
  isSameState,
  taintDifference,
  type NodeState,
  type TaintDifference,
} from './apply-changes.ts';
import { intentsOf, type Plan } from './plan.ts';

export interface TaintAction {
  readonly action: 'add' | 'remove';
  readonly taint: Taint;
  readonly durability: Durability;
}

/** What a plan does to one node. The difference is between `before` and `written`. */
export interface NodeChange extends TaintDifference {
  readonly before: Node;
  /** As taintmap writes it. */
  readonly written: Node;
  /** Once the controllers have answered. */
  readonly settled: Node;
  readonly actions: readonly TaintAction[];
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

/** A new value counts as an addition alone. */
function actionsOf(
  { added, removed }: TaintDifference,
  lasts: (action: TaintAction['action'], taint: Taint) => Durability,
): TaintAction[] {
  const addedIds = new Set(added.map(taintId));
  const describe = (action: TaintAction['action'], taint: Taint): TaintAction => ({
    action,
    taint,
    durability: lasts(action, taint),
  });
  return [
    ...added.map((taint) => describe('add', taint)),
    ...removed.filter((taint) => !addedIds.has(taintId(taint))).map((taint) => describe('remove', taint)),
  ];
}

function settle(before: Node, written: Node, actions: readonly TaintAction[]): Node {
  const reverted = new Set(
    actions.filter(({ durability }) => durability.reverted).map(({ taint }) => taintId(taint)),
  );
  const taints = [
    ...written.taints.filter((taint) => !reverted.has(taintId(taint))),
    ...before.taints.filter((taint) => reverted.has(taintId(taint))),
  ];
  return withTaints(written, reconcileEdit(before, changedNode(written, { taints })).taints);
}

const BY_OWNER: Durability = {
  owner: undefined,
  reverted: false,
  nextNode: undefined,
  detail: "The node's owner makes the change.",
};

/** A change that the node's own owner makes, so that nothing undoes it. */
export function ownersChange(before: Node, after: NodeState): NodeChange | undefined {
  if (isSameState(before, after)) return undefined;
  const written = changedNode(withTaints(before, after.taints), { unschedulable: after.unschedulable });
  const difference = taintDifference(before.taints, after.taints);
  return { before, written, settled: written, actions: actionsOf(difference, () => BY_OWNER), ...difference };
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
    const written = changedNode(withTaints(before, after.taints), { unschedulable: after.unschedulable });
    const difference = taintDifference(before.taints, after.taints);
    const node = changedNode(before, { unschedulable: written.unschedulable });
    const actions = actionsOf(difference, (action, taint) => durabilityOf(view, node, action, taint));
    changes.push({ before, written, settled: settle(before, written, actions), actions, ...difference });
  }
  return { changes, skipped };
}
