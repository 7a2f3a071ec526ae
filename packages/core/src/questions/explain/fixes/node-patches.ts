import { withTaints } from '../../../cluster/projection/project-node.ts';
import type { View } from '../../../cluster/view.ts';
import { KINDS } from '../../../model/kinds.ts';
import { changedNode } from '../../../model/layout.ts';
import type { Node } from '../../../model/records.ts';
import { CORDON_TAINT } from '../../../providers/catalogue/index.ts';
import type { Change } from '../../../simulation/plan/plan.ts';
import { applySteps, type Step } from './json-patch.ts';
import type { Remedy } from './remedy.ts';

export interface NodePatch {
  readonly after: Node;
  /** From the node's `spec`. */
  readonly steps: readonly Step[];
}

function stepsFor({ taints }: Node, changes: readonly Change[]): Step[] {
  const isUncordon = changes.some(({ type }) => type === 'uncordon');
  // The node controller would drop the cordon's taint in a moment. Without this, the patch alone frees nothing.
  const gone = [
    ...changes.filter((change) => change.type === 'remove'),
    ...(isUncordon ? [CORDON_TAINT] : []),
  ];
  const removals = taints.flatMap(({ key, effect }, index): Step[] =>
    gone.some((each) => each.key === key && each.effect === effect)
      ? [{ op: 'remove', path: ['taints', index] }]
      : [],
  );
  const steps: Step[] =
    removals.length > 0 ? [{ op: 'test', path: ['taints'], value: taints }, ...removals.toReversed()] : [];
  if (isUncordon)
    steps.push(
      { op: 'test', path: ['unschedulable'], value: true },
      { op: 'replace', path: ['unschedulable'], value: false },
    );
  return steps;
}

/** One patch for each node that the remedies change. Others write `spec.taints` too, so it tests the list first. */
export function nodePatchesOf(remedies: readonly Remedy[]): NodePatch[] {
  const edits = remedies.flatMap(({ nodeChanges }) => nodeChanges ?? []);
  return [...new Set(edits.flatMap(({ nodes }) => nodes))].map((node) => {
    const steps = stepsFor(
      node,
      edits.flatMap(({ nodes, changes }) => (nodes.includes(node) ? changes : [])),
    );
    const patched = applySteps({ taints: node.taints, unschedulable: node.unschedulable }, steps);
    const { taints = [], unschedulable = false } = KINDS.Node.shape.read({ spec: patched })?.spec ?? {};
    return { steps, after: changedNode(withTaints(node, taints), { unschedulable }) };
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
