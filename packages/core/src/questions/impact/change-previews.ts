import { memoize } from '../../base/memoize.ts';
import type { Node } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { bareTaint, formatTaint, taintId } from '../../model/taints/identity.ts';
import { listById } from '../../model/taints/match-ids.ts';
import {
  applyChanges,
  isSameState,
  taintDifference,
  type NodeState,
} from '../../simulation/plan/apply-changes.ts';
import type { ChangePreview } from '../../reports/schemas/impact.ts';
import type { TaintAction } from '../../simulation/plan/node-changes.ts';
import type { Change } from '../../simulation/plan/plan.ts';
import type { Impact } from './impact.ts';
import { endsWithNode } from './warnings/not-in-pool.ts';

function verdictOn(
  change: Change,
  nodes: number,
  actions: readonly TaintAction[],
): Pick<ChangePreview, 'lasts' | 'detail'> {
  const all = actions.map(({ durability }) => durability);
  const reverted = all.find((durability) => durability.reverted);
  if (reverted) return { lasts: 'reverted', detail: reverted.detail };
  const passing = all.find(endsWithNode);
  if (passing) return { lasts: 'until-replaced', detail: passing.detail };
  if (nodes === 0) return { lasts: 'yes', detail: 'It changes nothing on these nodes.' };
  if (change.type === 'cordon') return { lasts: 'yes', detail: 'It lasts until the node is uncordoned.' };
  if (change.type === 'uncordon')
    return { lasts: 'yes', detail: 'The node controller then removes its taint.' };
  return { lasts: 'yes', detail: all[0]?.detail ?? 'Another edit of this plan cancels it out.' };
}

function keyOf(change: Change): string | undefined {
  if (change.type === 'add') return change.taint.key;
  return change.type === 'remove' ? change.key : undefined;
}

/** The part of a node that the changes to one key, or to the cordon, can reach. */
interface Part {
  state: NodeState;
  readonly actions: readonly TaintAction[];
}

function partsOf(node: Node, all: readonly TaintAction[]): (change: Change) => Part {
  const actionsByKey = listById(all, ({ taint }) => [taint.key]);
  const taintsByKey = listById(node.taints, ({ key }) => [key]);
  const parts = new Map<string | undefined, Part>();
  return (change) => {
    const key = keyOf(change);
    const own = <T>(byKey: ReadonlyMap<string, readonly T[]>): readonly T[] =>
      key === undefined ? [] : (byKey.get(key) ?? []);
    const part = parts.get(key) ?? {
      state: { taints: own(taintsByKey), unschedulable: node.unschedulable },
      actions: own(actionsByKey),
    };
    parts.set(key, part);
    return part;
  };
}

/** For each edit, in order, each of its changes. */
export function changePreviewsOf({ view, plan, changes }: Impact): { changes: ChangePreview[] }[] {
  const actionsOn = new Map(changes.map(({ before, actions }) => [before.name, actions]));
  const partsOn = memoize((node: Node) => partsOf(node, actionsOn.get(node.name) ?? []));
  return plan.edits.map((edit) => ({
    changes: edit.changes.map((change) => {
      let [nodes, replacesOn] = [0, 0];
      const replaces = new Map<string, Taint>();
      const actions: TaintAction[] = [];
      for (const { name, uid } of edit.nodes) {
        const node = view.node(name);
        if (node?.uid !== uid) continue;
        const part = partsOn(node)(change);
        const before = part.state;
        const after = applyChanges(before, [change]);
        if (isSameState(before, after)) continue;
        part.state = after;
        nodes++;
        const { added, removed } = taintDifference(before.taints, after.taints);
        if (change.type === 'add' && removed.length > 0) {
          replacesOn++;
          for (const taint of removed) replaces.set(formatTaint(taint), bareTaint(taint));
        }
        const touched = new Set([...added, ...removed].map(taintId));
        actions.push(...part.actions.filter(({ taint }) => touched.has(taintId(taint))));
      }
      return {
        change,
        nodes,
        replaces: [...replaces.values()],
        replacesOn,
        ...verdictOn(change, nodes, actions),
      };
    }),
  }));
}
