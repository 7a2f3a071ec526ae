import type { View } from '../cluster/view.ts';
import type { Node } from '../model/records.ts';
import type { Taint } from '../model/taint.ts';
import { applyChanges, taintDifference } from '../plan/apply-changes.ts';
import type { Change } from '../plan/plan.ts';
import { isEffect } from '../taints/validation.ts';
import { lastingOf, poolOf, poolTitle, type Action, type Lasting, type Pool } from '../pools/index.ts';
import { classOfTaint, formatTaint, taintId } from '../taints/identity.ts';

/** Changes to one node, by name. */
export interface NamedChanges {
  readonly name: string;
  readonly changes: readonly Change[];
}

interface Step {
  readonly node: Node;
  readonly action: Action;
  readonly taint: Taint;
  readonly lasting: Lasting;
}

/** What the changes come to on each node. A new value is one addition. */
function* stepsOf(view: View, intents: readonly NamedChanges[]): Iterable<Step> {
  for (const { name, changes } of intents) {
    const before = view.node(name);
    if (!before) continue;
    const after = applyChanges(before, changes);
    const node = { ...before, unschedulable: after.unschedulable };
    const { added, removed } = taintDifference(before.taints, after.taints);
    const replaced = new Set(added.map(taintId));
    for (const taint of removed) {
      if (!replaced.has(taintId(taint)))
        yield { node, action: 'remove', taint, lasting: lastingOf(view, node, 'remove', taint) };
    }
    for (const taint of added)
      yield { node, action: 'add', taint, lasting: lastingOf(view, node, 'add', taint) };
  }
}

export interface EditOutlook extends Lasting {
  readonly action: Action;
  readonly taint: Taint;
  readonly nodes: number;
}

/** Whether each change will last, with one line for the nodes that share an answer. Reverted ones come first. */
export function editOutlook(view: View, intents: readonly NamedChanges[]): EditOutlook[] {
  const lines = new Map<string, EditOutlook & { nodes: number }>();
  for (const { action, taint: held, lasting } of stepsOf(view, intents)) {
    const taint = classOfTaint(held);
    const key = `${action} ${formatTaint(taint)} ${lasting.detail}`;
    const line = lines.get(key);
    if (line) line.nodes++;
    else lines.set(key, { ...lasting, action, taint, nodes: 1 });
  }
  return [...lines.values()].toSorted((a, b) => Number(b.reverted) - Number(a.reverted) || b.nodes - a.nodes);
}

function needsOwner({ reverted, nextNode, owner, propagation }: Lasting, pool: Pool): boolean {
  if (reverted) return propagation !== undefined || owner === poolTitle(pool);
  return nextNode !== undefined && nextNode !== 'same';
}

/** For each pool, the changes that last only if its owner makes them too. */
export function changesForOwners(view: View, intents: readonly NamedChanges[]): Map<Pool, Change[]> {
  const byPool = new Map<Pool, Map<string, Change>>();
  for (const { node, action, taint, lasting } of stepsOf(view, intents)) {
    const pool = poolOf(view, node);
    const { key, value, effect } = taint;
    if (!pool || !isEffect(effect) || !needsOwner(lasting, pool)) continue;
    // Clearing a start-up taint from one node is no reason for the next node to start without it.
    if (action === 'remove' && pool.startupTaints.some((each) => taintId(each) === taintId(taint))) continue;
    const change: Change =
      action === 'add'
        ? { type: 'add', taint: { key, ...(value && { value }), effect } }
        : { type: 'remove', key, effect };
    byPool.set(pool, (byPool.get(pool) ?? new Map()).set(taintId(taint), change));
  }
  return new Map([...byPool].map(([pool, changes]) => [pool, [...changes.values()]]));
}
