import type { View } from '../../cluster/view.ts';
import type { FieldWrite, Node } from '../../model/records.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import { timeOfTaint } from '../../providers/catalogue/index.ts';
import { poolOf } from '../../providers/pools/index.ts';
import { actorOf, isHandTool, isNodeManager } from './actors.ts';
import { MINUTE, SLACK_MS, type NodeWrite } from './records.ts';
import { CORDON, partsOf, stateOf } from './state.ts';

/** The node controller sets a NoExecute taint some seconds after the condition changes. */
const CONTROLLER_LAG_MS = 10_000;

/** Whoever makes a node owns its first taints, with much else. */
function isCreation({ created = -Infinity }: Node, { manager, time, isExact }: FieldWrite): boolean {
  if (isExact) return false;
  return time - created < (isHandTool(manager) ? SLACK_MS : MINUTE) || isNodeManager(manager);
}

/** What a node's own fields tell of its past. The list of taints is one field, so its writer may have changed any. */
export function inferWrites(view: View, node: Node): NodeWrite[] {
  const { name, uid, taints, taintsWritten: last, cordonWritten } = node;
  const writes: NodeWrite[] = [];
  const add = (time: number, manager: string | undefined, before: string, after: string): void => {
    const actor = actorOf(view, partsOf(after), manager);
    const pool = poolOf(view, node)?.name;
    writes.push({
      type: 'write',
      time,
      actor,
      node: name,
      uid,
      pool,
      manager,
      before,
      after,
      isInferred: true,
    });
  };
  let isExplained = false;
  for (const taint of taints) {
    const time = timeOfTaint(node, taint);
    if (time === undefined) continue;
    const lag = isNodeManager(last?.manager) ? CONTROLLER_LAG_MS : 0;
    const isLast = last !== undefined && last.time >= time && last.time - time <= lag;
    isExplained ||= isLast;
    add(time, isLast ? last.manager : undefined, '', formatTaint(taint));
  }
  if (last && taints.length > 0 && !isExplained && !isCreation(node, last)) {
    const held = stateOf({ taints, unschedulable: false });
    add(last.time, last.manager, held, held);
  }
  if (cordonWritten && node.unschedulable && !isCreation(node, cordonWritten))
    add(cordonWritten.time, cordonWritten.manager, '', CORDON);
  return writes;
}
