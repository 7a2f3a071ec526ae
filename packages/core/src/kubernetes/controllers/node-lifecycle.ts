import { changedNode } from '../../model/layout.ts';
import { conditionOf, type Node, type NodeCondition } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { taintId } from '../../model/taints/identity.ts';

export const CORDON_TAINT: Taint = { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' };

type Pair = Pick<Taint, 'key' | 'effect'>;

const MIRRORS = [
  ['not-ready', 'NoSchedule', 'Ready', 'False'],
  ['not-ready', 'NoExecute', 'Ready', 'False'],
  ['unreachable', 'NoSchedule', 'Ready', 'Unknown'],
  ['unreachable', 'NoExecute', 'Ready', 'Unknown'],
  ['memory-pressure', 'NoSchedule', 'MemoryPressure', 'True'],
  ['disk-pressure', 'NoSchedule', 'DiskPressure', 'True'],
  ['pid-pressure', 'NoSchedule', 'PIDPressure', 'True'],
  ['network-unavailable', 'NoSchedule', 'NetworkUnavailable', 'True'],
].map(([name = '', effect = '', type = '', status = '']) => ({
  taint: { key: `node.kubernetes.io/${name}`, effect },
  type,
  status,
}));

function samePair(a: Pair, b: Pair): boolean {
  return a.key === b.key && a.effect === b.effect;
}

/** The condition that the node controller mirrors with this taint. */
export function mirroredCondition(
  taint: Pair,
): { readonly type: string; readonly status: string } | undefined {
  return MIRRORS.find((mirror) => samePair(mirror.taint, taint));
}

/** Whether the node controller both adds and removes this key under this effect. It never looks at the value. */
export function isControllerTaint(taint: Pair): boolean {
  return samePair(taint, CORDON_TAINT) || mirroredCondition(taint) !== undefined;
}

/** The node's condition that calls for this taint, if it holds. */
export function conditionBehind(node: Node, taint: Pair): NodeCondition | undefined {
  const mirror = mirroredCondition(taint);
  const condition = mirror && conditionOf(node, mirror.type);
  return condition?.status === mirror?.status ? condition : undefined;
}

/** What the node's conditions and cordon call for. The NoExecute pair is rate-limited, so it may lag or never come. */
export function controllerTaintsFor(node: Node): Taint[] {
  const mirrored = MIRRORS.map(({ taint }) => taint).filter((taint) => conditionBehind(node, taint));
  return node.unschedulable ? [...mirrored, CORDON_TAINT] : mirrored;
}

function isWanted(node: Node, taint: Pair): boolean {
  if (samePair(taint, CORDON_TAINT)) return node.unschedulable;
  // A file may give a node no status. Its taints are then the only evidence of its conditions.
  if (node.conditions.length === 0) return node.taints.some((held) => samePair(held, taint));
  return conditionBehind(node, taint) !== undefined;
}

/** Whether the node controller would take an added taint off again, or put a removed one back. */
export function controllerUndoes(node: Node, action: 'add' | 'remove', taint: Pair): boolean {
  return isControllerTaint(taint) && isWanted(node, taint) === (action === 'remove');
}

export interface Reconciled {
  readonly taints: readonly Taint[];
  readonly undone: readonly { readonly action: 'add' | 'remove'; readonly taint: Taint }[];
}

/**
 * An edited node's taints once the node controller has answered the edit. A cordon brings its taint and an
 * uncordon takes it away. A mismatch that the edit did not cause is left as it was.
 */
export function reconcileEdit(before: Node, edited: Pick<Node, 'taints' | 'unschedulable'>): Reconciled {
  const node = changedNode(before, { unschedulable: edited.unschedulable });
  const undoneOf = (action: 'add' | 'remove', from: readonly Taint[], without: readonly Taint[]): Taint[] =>
    from.filter(
      (taint) => controllerUndoes(node, action, taint) && !without.some((other) => samePair(other, taint)),
    );
  const dropped = undoneOf('add', edited.taints, before.taints);
  const restored = undoneOf('remove', before.taints, edited.taints);
  let taints = [...edited.taints.filter((taint) => !dropped.includes(taint)), ...restored];
  if (edited.unschedulable !== before.unschedulable) {
    const held = taints.find((taint) => taintId(taint) === taintId(CORDON_TAINT));
    if (!edited.unschedulable) taints = taints.filter((taint) => taint !== held);
    else if (!held) taints.push(CORDON_TAINT);
  }
  return {
    taints,
    undone: [
      ...dropped.map((taint) => ({ action: 'add' as const, taint })),
      ...restored.map((taint) => ({ action: 'remove' as const, taint })),
    ],
  };
}
