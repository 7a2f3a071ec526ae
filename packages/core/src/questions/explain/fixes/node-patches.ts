import { withTaints } from '../../../cluster/projection/project-node.ts';
import type { View } from '../../../cluster/view.ts';
import { changedNode } from '../../../model/layout.ts';
import type { Node } from '../../../model/records.ts';
import { CORDON_TAINT } from '../../../providers/catalogue/index.ts';
import { applyChanges, type NodeState } from '../../../simulation/plan/apply-changes.ts';
import type { Change } from '../../../simulation/plan/plan.ts';
import type { Step } from '../../../wording/json-patch.ts';
import { nodeSteps } from '../../../wording/node-commands.ts';
import type { Remedy } from './remedy.ts';

export interface NodePatch {
  readonly after: Node;
  /** From the node's `spec`. */
  readonly steps: readonly Step[];
}

function stateAfter(node: Node, changes: readonly Change[]): NodeState {
  const isUncordon = changes.some(({ type }) => type === 'uncordon');
  // The node controller would drop the cordon's taint in a moment. Without this, the patch alone frees nothing.
  const cordon = { type: 'remove', key: CORDON_TAINT.key, effect: 'NoSchedule' } as const;
  return applyChanges(node, isUncordon ? [...changes, cordon] : changes);
}

/** One patch for each node that the remedies change. */
export function nodePatchesOf(remedies: readonly Remedy[]): NodePatch[] {
  const edits = remedies.flatMap(({ nodeChanges }) => nodeChanges ?? []);
  return [...new Set(edits.flatMap(({ nodes }) => nodes))].map((node) => {
    const { taints, unschedulable } = stateAfter(
      node,
      edits.flatMap(({ nodes, changes }) => (nodes.includes(node) ? changes : [])),
    );
    const after = changedNode(withTaints(node, taints), { unschedulable });
    return { steps: nodeSteps(node, after), after };
  });
}

/** Each holds a copy of the list of nodes. */
const MOST_VIEWS = 64;

function patchedViews(): Map<string, View> {
  return new Map();
}

/** Pods that wait for one pool get the same patch, and share the view with all that was worked out on it. */
export function withNodePatches(view: View, patches: readonly NodePatch[]): View {
  if (patches.length === 0) return view;
  const known = view.memo(patchedViews);
  const key = JSON.stringify(patches.map(({ after, steps }) => [after.name, steps]));
  const patched = known.get(key) ?? view.with({ nodes: patches.map(({ after }) => after) });
  if (known.size < MOST_VIEWS) known.set(key, patched);
  return patched;
}
